"""Bring an older store to this version's format.

A migration is a module here with a function `migrate(step: Step) -> None`, named in `store_format.MIGRATIONS`. Its
queries are in `cypher/migrations/`. A store records each migration that it has had, and a new store needs none.

A migration may be killed anywhere, and two commands may run it at once. What it writes through `Step.each_document`
or `Step.each_slice` lands exactly once. Whatever else it writes must be harmless to repeat. It changes only what
semgraph wrote: never replace a node or all of its properties, since users add their own.
"""
