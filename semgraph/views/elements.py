"""Documents and concepts as nodes and edges, named as in the store, for GraphML and networkx."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from semgraph.records import Document, Name
from semgraph.results import Hit, Hits
from semgraph.wordnet import WordNet
from semgraph.wordnet.database import RELATIONS, UPWARD

if TYPE_CHECKING:
    import networkx


class Node(NamedTuple):
    id: str
    attributes: dict[str, Any]  # `kind` is its label in the store


class Edge(NamedTuple):
    source: str
    target: str
    attributes: dict[str, Any]  # `type` is its type in the store


def document_elements(documents: Iterable[Document], wordnet: WordNet) -> Iterator[Node | Edge]:
    """Documents with their senses, names and chains, and the hypernym edges among the senses. Nodes precede edges."""
    seen: dict[str, None] = {}
    names_seen: dict[str, set[str]] = {}
    for document in documents:
        node = _document_node(document)
        yield Node(node.id, node.attributes | {"text": document.text, "meta": document.meta})
        named = [mention.synset for mention in document.mentions] + [chain.representative for chain in document.chains]
        for name in [*named, *(name.synset for name in document.names if name.synset)]:
            if name not in seen:
                seen[name] = None
                yield _synset_node(name, wordnet)
        yield from _counted(node.id, "MENTIONS", document.mentions)
        yield from _name_elements(node.id, document, names_seen)
        for chain in document.chains:
            id = f"chain:{chain.start}:{node.id.removeprefix('document:')}"
            extent = {"start": chain.start, "end": chain.end, "size": len(chain.members), "strength": chain.strength}
            yield Node(id, {"kind": "LexicalChain", "name": chain.representative} | extent)
            yield Edge(node.id, id, {"type": "HAS_CHAIN"})
            yield Edge(id, chain.representative, {"type": "REPRESENTED_BY"})
            yield from _counted(id, "MEMBER", chain.members)
    for name in seen:
        yield from (edge for edge in _relations(name, UPWARD, wordnet) if edge.target in seen)


def concept_elements(hits: Hits, wordnet: WordNet) -> Iterator[Node | Edge]:
    """A searched concept, its neighbours in WordNet, and the hits with the way up from each of their matches."""
    concept = str(hits.terms[0].synset)
    paths = [match.path for hit in hits for match in hit.matches]
    steps = dict.fromkeys(step for path in paths for step in pairwise(path))
    edges = list(_relations(concept, RELATIONS, wordnet))
    edges += [edge for below, above in steps for edge in _relations(below, UPWARD, wordnet) if edge.target == above]
    for name in dict.fromkeys([concept, *(name for edge in edges for name in edge[:2])]):
        yield _synset_node(name, wordnet)
    yield from edges
    for hit in hits:
        yield (node := _document_node(hit))
        yield from _counted(node.id, "MENTIONS", hit.matches)


def to_networkx(elements: Iterable[Node | Edge], **about: Any) -> "networkx.MultiDiGraph":
    """An edge's key is its type. Attributes are plain values, so networkx can write the graph to a file."""
    import networkx

    graph = networkx.MultiDiGraph(**about)
    for element in elements:
        attributes = {name: value for name, value in element.attributes.items() if name != "meta" and value is not None}
        if isinstance(element, Node):
            graph.add_node(element.id, **attributes)
        else:
            graph.add_edge(element.source, element.target, attributes["type"], **attributes)
    return graph


def _name_elements(source: str, document: Document, seen: dict[str, set[str]]) -> Iterator[Node | Edge]:
    """A node for each spelling of a name. `seen` has the kinds of those that were given already, and gains these."""
    uses: dict[str, list[Name]] = {}
    for name in document.names:
        uses.setdefault(" ".join(name.text.split()), []).append(name)
    for text, own in uses.items():
        id = f"name:{quote(document.collection or '', safe='')}/{quote(text)}"
        if id not in seen:
            yield Node(id, {"kind": "ProperName", "name": text, "collection": document.collection})
        yield Edge(source, id, {"type": "NAMES", "count": len(own), "starts": " ".join(str(use.start) for use in own)})
        kinds = {use.synset for use in own if use.synset} - seen.setdefault(id, set())
        seen[id] |= kinds
        yield from (Edge(id, kind, {"type": "IS_A"}) for kind in sorted(kinds))


def _document_node(document: Document | Hit) -> Node:
    id = f"document:{quote(document.collection or '', safe='')}/{quote(document.id)}"
    names = {"name": document.id, "collection": document.collection, "title": document.title}
    return Node(id, {"kind": "TaggedDocument", "document_label": document.label} | names)


def _synset_node(name: str, wordnet: WordNet) -> Node:
    synset = wordnet.synset(wordnet.find(name))
    return Node(name, {"kind": "Synset", "name": name, "pos": synset.pos, "definition": synset.definition})


def _counted(source: str, type: str, mentions: Iterable[Any]) -> Iterator[Edge]:
    starts: dict[str, list[str]] = {}
    for mention in mentions:
        starts.setdefault(mention.synset, []).append(str(mention.start))
    return (Edge(source, name, {"type": type, "count": len(at), "starts": " ".join(at)}) for name, at in starts.items())


def _relations(name: str, types: Iterable[str], wordnet: WordNet) -> Iterator[Edge]:
    row = wordnet.find(name)
    return (Edge(name, wordnet.names[to], {"type": type}) for type in types for to in wordnet.related(row, [type]))
