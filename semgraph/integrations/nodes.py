"""Give a database's own nodes documents with senses, and keep the two in step."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from semgraph._util.consent import agrees
from semgraph._util.parallel import batched
from semgraph._util.wording import counted
from semgraph.choices import Method
from semgraph.errors import UsageError
from semgraph.graph.connection import Connection, Run
from semgraph.loaders.documents.values import as_name
from semgraph.records import Skipped
from semgraph.results import IngestReport
from semgraph.store import Store
from semgraph.store.base import strings

_NODES_PER_BATCH = 500
_MADE_BY_TAGGING = "TaggedDocument", "TextPassage", "LexicalChain", "ProperName"


def tag_nodes(
    store: Store,
    label: str = "Chunk",
    property: str = "text",
    *,
    key: str | None = None,
    fields: str | Iterable[str] = (),
    method: Method | None = None,
    replace: bool = False,
    yes: bool = False,
) -> IngestReport:
    """Give each node with a label a document, joined to it as `(node)-[:TAGGED_AS]->(:TaggedDocument)`.

    Called again, it annotates only new and changed texts, and removes the documents of nodes that are gone. It changes
    no property or label of the nodes.

    Args:
        store: The store in the nodes' database, opened on the collection to fill.
        label: The nodes' label.
        property: The property with their text. Nodes that lack it are passed over.
        key: The property that gives a document its id. By default the id is the node's element id.
        fields: Other properties to copy, for `where` and `by`. `title` and `label` become the document's own.
        method: How senses are chosen, if not as the collection does.
        replace: Take over the ids that the collection has from another source with other content.
        yes: Do not ask before removing documents that have marks. With no terminal, that needs it.

    Returns:
        What was added, updated and removed, and the nodes that were skipped.

    Example:
        from semgraph.integrations.nodes import tag_nodes

        store.query("CREATE (:Review {body: 'The terrier chewed my slippers.'})", write=True)
        print(tag_nodes(semgraph.open(collection="reviews"), "Review", "body").added)
        store.query("MATCH (:TaggedDocument {collection: 'reviews'})<-[:TAGGED_AS]-(r) DETACH DELETE r", write=True)
    """
    copied = strings([fields])
    for name in (label, property, *copied, *([] if key is None else [key])):
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise UsageError(f"A label or a property must be printable text, not {name!r}.")
    if taken := [name for name in copied if name.casefold() in ("id", "text")]:
        raise UsageError(f"A document has its own {taken[0]!r}. Take it out of `fields`, or give it as `key`.")
    if label in _MADE_BY_TAGGING:
        raise UsageError(f"semgraph makes the {label} nodes itself. Name the label of your own nodes, such as Chunk.")
    source, connection = f"{label}.{property}", store.location.existing()
    scope = {"collection": store.collection, "source": source, "label": label, "property": property}
    nodes_by_id, problems = _find_nodes(connection, label, property, key)
    stored = connection.read("integrations/source_documents", **scope)
    marks_by_absent_id = {row["id"]: row["marks"] for row in stored if row["id"] not in nodes_by_id}
    if not (nodes_by_id or problems or stored):
        reason = "No node has that label and that property. Check their spelling, capitals too, and the database."
        problems.append(Skipped(source, reason))

    # The nodes are the originals, so even a large removal needs no asking, unless marks would go with it.
    may_remove = bool(nodes_by_id) or not problems  # if every node fails, the arguments are likelier to be wrong
    if may_remove and not yes and (refusal := _refusal(source, sum(marks_by_absent_id.values()))):
        may_remove = False
        problems.append(refusal)
    if nodes_by_id:
        rows = _rows(connection, nodes_by_id, property, copied)
        report = store.ingest(rows, source=source, method=method, replace=replace, sync=may_remove, yes=True)
    else:
        report = IngestReport(collection=store.collection)
        if may_remove:  # `sync` takes an empty input for a mistake
            report.removed = store.remove(marks_by_absent_id)
    report.absent = len(marks_by_absent_id)
    for problem in problems:
        report.skip(problem)
    for batch in batched(nodes_by_id.items(), _NODES_PER_BATCH):
        links = [{"id": id, "nodes": nodes} for id, nodes in batch]
        store.location.ready().writing(partial(_link, links, scope))
    return report


def _find_nodes(
    connection: Connection, label: str, property: str, key: str | None
) -> tuple[dict[str, list[str]], list[Skipped]]:
    """The element ids of the nodes that give each document id, and the nodes that can give no document."""
    nodes_by_id, problems = defaultdict[str, list[str]](list), []
    for row in connection.stream("integrations/text_nodes", label=label, property=property, key=key):
        id, where = row["node"] if key is None else as_name(_native(row["key"])), f"{label} node {row['node']}"
        if not row["is_text"]:
            problems.append(Skipped(where, f"Its {property!r} is not a string. Name a property that holds text."))
        elif id is None:
            problems.append(Skipped(where, f"It has no {key!r}. Give it one, or leave out `key`."))
        else:
            nodes_by_id[id].append(row["node"])
    return nodes_by_id, problems


def _rows(
    connection: Connection, nodes_by_id: Mapping[str, list[str]], property: str, fields: list[str]
) -> Iterator[dict[str, Any]]:
    ids = {node: id for id, nodes in nodes_by_id.items() for node in nodes}
    for batch in batched(ids, _NODES_PER_BATCH):
        for row in connection.read("integrations/node_texts", nodes=list(batch), property=property, fields=fields):
            copied = dict(zip(fields, map(_native, row["values"]), strict=True))
            yield copied | {"id": ids[row["node"]], "text": row["text"]}


def _native(value: Any) -> Any:
    """The driver's dates and times as Python's."""
    return value.to_native() if hasattr(value, "to_native") else value


def _refusal(source: str, marks: int) -> Skipped | None:
    loss = f"the documents whose nodes are gone have {counted(marks, 'mark')}"
    if not marks or agrees(f"Of {source}, {loss}. Remove them?"):
        return None
    return Skipped(source, f"Nothing was removed, because {loss}. Check `key`. To remove them, add yes=True.")


def _link(links: list[dict[str, Any]], scope: Mapping[str, str], run: Run) -> None:
    run("integrations/link_nodes", links=links, **scope)
