"""Users' queries: their own Cypher, or a saved query with its parameters checked against the store."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from neo4j.graph import Node, Path, Relationship

from semgraph._util import progress
from semgraph.cypher.saved_queries import SavedQuery, saved_queries
from semgraph.errors import SemgraphError, UsageError
from semgraph.graph.collections import find_scope
from semgraph.graph.connection import Connection
from semgraph.graph.documents import read_document
from semgraph.results import Results

_CAPTIONS = ("caption", "name", "form", "id")


class NodeProperties(dict[str, Any]):
    """A node in a row. As text it is its caption, and never its vector or a whole document."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.labels = sorted(node.labels)

    def __str__(self) -> str:
        if "LexicalChain" in self.labels:
            return f"(chain of {self.get('size')})"
        if "ProperName" in self.labels:
            return f"({self.get('text')})"
        return f"({next((self[name] for name in _CAPTIONS if name in self), ':'.join(['', *self.labels]))})"


class Steps(list[Any]):
    """A path or a relationship in a row: nodes, with the type of each relationship between them."""

    def __str__(self) -> str:
        return "-".join(map(str, self))


def run_query(connection: Connection, query: str, given: Mapping[str, Any], collection: str, write: bool) -> Results:
    """`query` is Cypher or a saved query's name. Either may use `$collection`."""
    if saved := saved_queries().get(query):
        query, given = saved.cypher, saved_values(connection, saved, given, collection)
    elif re.fullmatch(r"[\w-]*", query):
        close = get_close_matches(query.lower(), saved_queries(), 1)
        hint = f"Did you mean {close[0]}? " if close else ""
        raise UsageError(f"There is no saved query {query!r}. {hint}`semgraph query` lists them.")
    else:
        given = {"collection": collection, **given}
    rows = connection.stream_cypher(query, dict(given), write)
    left_out = "drawing" if saved else None  # a column for the Browser, which would bury the answer in vectors
    return Results({name: _plain(value) for name, value in row.items() if name != left_out} for row in rows)


def saved_values(connection: Connection, query: SavedQuery, given: Mapping[str, Any], collection: str) -> dict:
    """All of a saved query's parameters. A default id or label that the collection lacks gives way to its first."""
    chosen = query.checked(given)
    if "words" in query.defaults:
        return _word_values(connection, query, chosen, collection)
    values: dict[str, Any] = query.defaults | chosen
    if "collection" in values:
        values["collection"] = chosen.get("collection", collection)
        find_scope(connection, values["collection"])
        _settle_documents(connection, values, chosen)
    for name in sorted(values.keys() & {"synset", "second"}):
        values[name] = connection.wordnet.names[connection.wordnet.find(values[name])]
    if defaults := [name for name in values if values[name] and name not in chosen and name != "collection"]:
        used = ", ".join(f"{name}={values[name]}" for name in defaults)
        progress.note(f"Using {used}. Change that with --param NAME=VALUE.")
    return values


def _word_values(connection: Connection, query: SavedQuery, chosen: Mapping[str, Any], collection: str) -> dict:
    """For the queries that run an algorithm on `$words`, which come from a text or from a stored document."""
    from semgraph.graph.analysis.query_words import document_words, query_words  # slow to import

    values: dict[str, Any] = query.defaults | dict(chosen)
    takes_senses = query.name == "fllc2"
    if "id" not in chosen:
        if "words" not in chosen:
            progress.note(f"Using words={values['words']}. Change that with --param words=TEXT, or id=DOCUMENT.")
        return {"words": query_words(values["words"], connection.resources, takes_senses)}
    if "words" in chosen:
        raise UsageError(f"The query {query.name} takes `words` or a document's `id`. Give one of them.")
    document = read_document(connection, find_scope(connection, chosen.get("collection", collection)), chosen["id"])
    return {"words": document_words(document, connection.resources, takes_senses, values["limit"])}


def has_rows(connection: Connection, query: SavedQuery, values: Mapping[str, Any]) -> bool:
    return bool(list(connection.stream_cypher(query.cypher, dict(values))))


def has_document(connection: Connection, collection: str, id: str) -> bool:
    return bool(connection.read("analysis/choices", collection=collection, ids=[id], labels=[])[0]["ids"])


def _settle_documents(connection: Connection, values: dict[str, Any], chosen: Mapping[str, Any]) -> None:
    ids, labels = ([values[name] for name in names if name in values] for names in (("id", "other"), ("label",)))
    if not (ids or labels):
        return
    found = connection.read("analysis/choices", collection=values["collection"], ids=ids, labels=labels)[0]
    for name, what in {"id": "document", "other": "document", "label": "label"}.items():
        if name not in values or values[name] in found["labels" if name == "label" else "ids"]:
            continue
        others = [id for id in found["first_ids"] if name == "id" or id != values.get("id")]
        first = found["first_label"] if name == "label" else next(iter(others), None)
        if name in chosen or first is None:
            wanted = f"{what} {values[name]!r}" if name in chosen else f"{what} to give as `{name}`"
            raise SemgraphError(f"The collection {values['collection']!r} has no {wanted}. Check --collection.")
        values[name] = first


def _plain(value: Any) -> Any:
    if isinstance(value, Node):
        return NodeProperties(value)
    if isinstance(value, Relationship):
        return Steps([_plain(value.start_node), value.type, _plain(value.end_node)])
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return Steps([_plain(value.start_node), *(part for edge, node in steps for part in (edge.type, _plain(node)))])
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
