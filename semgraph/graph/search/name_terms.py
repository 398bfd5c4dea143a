"""The `name:` terms of a search: one name, in any of its forms."""

from collections import Counter
from collections.abc import Iterator

from neo4j import Record as Row

from semgraph.errors import UsageError
from semgraph.graph.connection import InconsistentRead
from semgraph.graph.names.name_keys import is_abbreviation, last_word, name_key
from semgraph.graph.names.name_nodes import FULL, SHORT
from semgraph.graph.search.matching import Corpus, ResolvedTerm, density
from semgraph.graph.search.tagged_texts import TaggedText
from semgraph.graph.search.text_terms import resolve_text
from semgraph.graph.search.word_index import DocumentKey
from semgraph.results import Match, Term


def resolve_name(corpus: Corpus, typed: str) -> ResolvedTerm:
    if not name_key(typed):
        raise UsageError("The term name: has no name. Write it as name:Arsenal. `semgraph names` lists the names.")
    keys = list(dict.fromkeys([name_key(typed), name_key(typed, True)]))
    rows = corpus.connection.read("search/name_uses", keys=keys, collections=list(corpus.scope.collections))
    if any(None in (row["key"], row["id"], row["forms"], row["negated"]) for row in rows):
        raise InconsistentRead
    rows = next((meant for key in keys if (meant := _meant(rows, key, is_abbreviation(typed)))), [])
    uses, denied, sizes, meant_in = Counter[DocumentKey](), Counter[DocumentKey](), {}, set()
    for row in rows:
        document = DocumentKey(row["collection"], row["id"])
        uses[document] += len(row["negated"])
        denied[document] += sum(row["negated"])
        sizes[document] = row["size"] or 0
        meant_in.add((document, row["key"]))

    def locate(document: TaggedText) -> Iterator[Match]:
        for name in document.names:
            if (document.key, name.key) in meant_in:
                is_plain = name_key(document.text[name.start : name.end]) == name_key(name.text)
                why = f'it is {"" if is_plain else "a form of "}the name "{name.text}"'
                yield document.match(name.start, name.end, why, [name.kind] if name.kind else [])

    scores = {document: float(density(count, sizes[document])) for document, count in uses.items()}
    names = [text for text, _ in Counter(sorted(row["text"] for row in rows)).most_common()]
    unnamed = corpus.count(resolve_text(corpus, typed).scores.keys() - scores.keys())
    term = Term(f"name:{typed}", None, kind="name", documents=corpus.count(scores), other_meaning=unnamed, names=names)
    return ResolvedTerm(term, scores, locate, denied={key: count / uses[key] for key, count in denied.items() if count})


def _meant(rows: list[Row], key: str, is_abbreviated: bool) -> list[Row]:
    """The edges of the names that have this key, or a form with it. A surname means everyone who has it.

    But if it is some other thing's whole name, as London is, a longer name counts only where it is shortened so.
    """
    own = [row for row in rows if row["key"] == key]
    others = [row for row in rows if row["key"] != key]
    shortened = [row for row in others if key in map(name_key, row["forms"])]
    if own and not is_abbreviated and not any(row["role"] == SHORT for row in own):
        return own + shortened
    bearers = [row for row in others if row["role"] == FULL and last_word(row["key"]) == key]
    whole = {(row["collection"], row["key"]) for row in shortened + bearers}
    return own + [row for row in others if (row["collection"], row["key"]) in whole]
