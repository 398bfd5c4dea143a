"""Topics from a file, and to one."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from semgraph._util.files import new_file
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.connection import Connection
from semgraph.graph.topics.editing import check_terms, save_topics
from semgraph.graph.topics.summaries import summarise
from semgraph.graph.topics.tree import TopicTree, read_tree
from semgraph.loaders.taxonomies.definitions import Definition, topic_key
from semgraph.loaders.taxonomies.entries import TopicFile
from semgraph.loaders.taxonomies.topic_tables import COLUMNS, table_row
from semgraph.results import TopicImport
from semgraph.views.spreadsheets import write_csv


def import_topics(connection: Connection, collection: str, taxonomy: TopicFile, parent: str | None) -> TopicImport:
    """A term that finds nothing is kept, since a taxonomy is made for more than one collection."""
    terms = [term for topic in taxonomy.topics for term in [*topic.terms, *topic.without]]
    check_terms(connection, collection, terms, allow_empty=True)
    old, new = save_topics(connection, collection, partial(_merged, taxonomy, parent))
    names = {new.find(topic.name).name for topic in taxonomy.topics}
    added = len(names - old.topics.keys())
    unchanged = sum(old.topics.get(name) == new.topics[name] for name in names)
    matched = sum(topic.name in names and topic.documents > 0 for topic in summarise(connection, collection))
    return TopicImport(added, len(names) - added - unchanged, unchanged, matched)


def export_topics(connection: Connection, collection: str, file: str | os.PathLike[str], overwrite: bool) -> int:
    if Path(file).suffix.lower() not in (".csv", ".xlsx", ".txt", ""):
        raise UsageError(f"Topics are written as a table, and {file} is not one. End its name in .csv or .xlsx.")
    tree = connection.reading(partial(read_tree, collection=collection))
    if not tree.topics:
        raise SemgraphError(f"The collection {collection!r} has no topics. Check --collection, or use `topic add`.")
    rows = [table_row(topic) for topic, _ in tree.outline()]
    with new_file(file, overwrite) as draft:
        if Path(file).suffix.lower() == ".xlsx":
            _write_workbook(draft, [COLUMNS, *rows])
        else:
            with draft.open("w", encoding="utf-8-sig", newline="") as opened:  # Excel needs the byte-order mark
                write_csv(opened, COLUMNS, rows)
    return len(rows)


def _write_workbook(path: Path, rows: list[list[str]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book = Workbook()
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = book.worksheets[0].cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
            cell.data_type = "s"  # never a formula
    book.save(path)


def _merged(taxonomy: TopicFile, parent: str | None, stored: TopicTree) -> list[Definition]:
    """The file's topics, joined to those of the same names. It has the last word on the links between its own."""
    in_file = {topic_key(topic.name) for topic in taxonomy.topics}
    is_linked = any(topic.parents for topic in taxonomy.topics)
    topics = []
    for topic in taxonomy.topics:
        for name in topic.parents:
            if topic_key(name) not in in_file and not stored.get(name):
                raise SemgraphError(
                    f"No topic was imported: {topic.name!r} has the parent {name!r}, which is neither in the file nor "
                    "in the collection. Check its spelling, or add a row for it."
                )
        parents = list(topic.parents)
        if parent is not None and not parents and topic_key(parent) != topic_key(topic.name):
            parents.append(parent)
        if old := stored.get(topic.name):
            if "parents" not in taxonomy.complete:
                parents += [name for name in old.parents if not (is_linked and topic_key(name) in in_file)]
            lists: dict[str, Any] = {
                key: [*getattr(old, key), *getattr(topic, key)]
                for key in ("terms", "without", "phrases")
                if key not in taxonomy.complete
            }
            is_kept = "definition" not in taxonomy.complete and not topic.definition
            topic = replace(topic, definition=old.definition if is_kept else topic.definition, **lists)
        topics.append(replace(topic, parents=parents))
    if parent is not None and topic_key(parent) not in in_file and not stored.get(parent):
        topics.append(Definition(parent))
    return topics
