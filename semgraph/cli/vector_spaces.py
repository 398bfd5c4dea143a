"""The commands that manage a store's named vector spaces."""

from collections.abc import Sequence
from typing import Annotated

from typer import Argument, Option

import semgraph
from semgraph._util import progress
from semgraph.cli import options
from semgraph.cli.terminal.output import print_json, print_table
from semgraph.results import SpaceStatus


def load_vectors(
    file: Annotated[str, Argument(metavar="FILE", help="A word2vec, GloVe or gensim file.", show_default=False)],
    space: Annotated[str, Option("--space", metavar="NAME", help="The name to give it.", show_default=False)],
    store: options.StoreOption = None,
    json: options.Json = False,
) -> None:
    """Load a trained model as a named vector space, for the --space of similar, classify and cluster.

    Example: semgraph load-vectors senses.bin --space mine
    """
    with semgraph.open(store) as opened:
        loaded = opened.load_vectors(file, space)
    (print_json if json else _print_spaces)([loaded])


def drop_vectors(
    space: Annotated[str, Argument(metavar="NAME", help="The space.", show_default=False)],
    store: options.StoreOption = None,
) -> None:
    """Remove a named vector space, with all its vectors.

    Example: semgraph drop-vectors mine
    """
    with semgraph.open(store) as opened:
        opened.drop_vectors(space)
    print(f"Dropped {space}.")


def spaces(store: options.StoreOption = None, json: options.Json = False) -> None:
    """List the named vector spaces.

    Example: semgraph spaces
    """
    with semgraph.open(store) as opened:
        found = opened.spaces()
    if json:
        print_json(found)
    elif found:
        _print_spaces(found)
    else:
        progress.note("There is only the built-in space. `semgraph load-vectors` adds others.")


def _print_spaces(found: Sequence[SpaceStatus]) -> None:
    rows = ((space.name, space.dimensions, "ready" if space.ready else "not whole", space.file) for space in found)
    print_table(["space", "dimensions", "state", "file"], rows)
