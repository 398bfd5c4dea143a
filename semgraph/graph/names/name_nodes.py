"""Keep the ProperName nodes true, in the transaction that changes their documents.

A node's forms and kinds are those of its NAMES edges. A surname that a document gives alone belongs to the
collection's one person with that surname, or else to a node of its own, and moves when that changes. So the nodes
depend on which documents there are, and not on the order in which they came.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from semgraph.graph.connection import Run
from semgraph.graph.names.name_keys import best_form, last_word, name_key

FULL, SHORT = "full", "short"  # the `role` of a person's edge: the document gives the full name, or only a surname
NO_KIND = ""  # in `kinds`, since a list cannot hold null


class NamesEdge(NamedTuple):
    document: str
    key: str
    properties: Mapping[str, Any]


def add_names(run: Run, collection: str, edges: list[NamesEdge]) -> None:
    short = [edge for edge in edges if edge.properties.get("role") == SHORT]
    _attach(run, collection, [edge for edge in edges if edge.properties.get("role") != SHORT])
    owners = _settle_surnames(run, collection, edges)
    _attach(run, collection, [edge._replace(key=owners[edge.key]) for edge in short])


def clear_names(run: Run, collection: str, ids: list[str]) -> None:
    dropped = [NamesEdge(**row) for row in run("names/drop_edges", collection=collection, ids=ids)]
    _prune(run, collection, dropped)
    _settle_surnames(run, collection, dropped)


def _settle_surnames(run: Run, collection: str, changed: list[NamesEdge]) -> dict[str, str]:
    """Move the edges of these people's bare surnames to where they now belong. Returns that key, by surname."""
    if not (surnames := {last_word(edge.key) for edge in changed if edge.properties.get("role")}):
        return {}
    owners, wrong = {}, []
    for row in run("names/surnames", collection=collection, surnames=sorted(surnames)):
        owners[row["surname"]] = owner = row["bearers"][0] if len(row["bearers"]) == 1 else row["surname"]
        wrong += [key for key in row["holders"] if key != owner]
    if wrong:
        moved = [NamesEdge(**row) for row in run("names/drop_short_edges", collection=collection, keys=wrong)]
        _prune(run, collection, moved)
        _attach(run, collection, [edge._replace(key=owners[last_word(edge.key)]) for edge in moved])
    return owners


def _attach(run: Run, collection: str, edges: list[NamesEdge]) -> None:
    if not edges:
        return
    forms, kinds = _gathered(edges, "forms"), _gathered(edges, "kinds")
    stored = {row["key"]: set(row["forms"]) for row in run("names/forms", collection=collection, keys=list(forms))}
    grown = {key: new | stored.get(key, set()) for key, new in forms.items() if not new <= stored.get(key, set())}
    _describe(run, collection, grown)
    by_key: dict[str, list[list[Any]]] = defaultdict(list)
    for edge in edges:
        by_key[edge.key].append([edge.document, edge.properties])
    rows = [{"key": key, "kinds": sorted(kinds[key] - {NO_KIND}), "edges": own} for key, own in by_key.items()]
    run("names/add_edges", collection=collection, rows=rows)


def _prune(run: Run, collection: str, dropped: list[NamesEdge]) -> None:
    """Take away the nodes, forms and kinds that only these edges had."""
    if not dropped:
        return
    forms, kinds = _gathered(dropped, "forms"), _gathered(dropped, "kinds")
    run("names/drop_unused", collection=collection, keys=list(forms))
    rows = [{"key": key, "forms": list(forms[key]), "kinds": list(kinds[key])} for key in forms]
    _describe(
        run, collection, {row["key"]: row["forms"] for row in run("names/prune", collection=collection, rows=rows)}
    )


def _describe(run: Run, collection: str, forms: Mapping[str, Iterable[str]]) -> None:
    """Give nodes these forms, by key. One that is left with none keeps its text."""
    rows = [
        {
            "key": key,
            "last_word": last_word(key),
            "text": best_form(own, key) if own else None,
            "forms": sorted(own),
            "aliases": sorted(set(map(name_key, own)) - {key}) or None,
        }
        for key, own in forms.items()
    ]
    if rows:
        run("names/save", collection=collection, rows=rows)


def _gathered(edges: list[NamesEdge], property: str) -> dict[str, set[str]]:
    values: dict[str, set[str]] = defaultdict(set)
    for edge in edges:
        values[edge.key].update(edge.properties[property])
    return values
