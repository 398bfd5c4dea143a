"""A search's hits, and how it read its terms, as a terminal shows them."""

import shlex
import textwrap
from collections.abc import Iterable
from itertools import groupby

from semgraph._util import progress
from semgraph._util.wording import counted, listed
from semgraph.cli.terminal.output import data_output, one_line, print_wrapped, width
from semgraph.cli.terminal.text_views import heading
from semgraph.graph.search.synset_terms import plain_name
from semgraph.results import Hit, Hits, Match, Passage, Term
from semgraph.views.spreadsheets import write_csv
from semgraph.wordnet import WordNet

_MATCHES_SHOWN = 3
_PARTS_SHOWN = 8  # of each relation
_RELATION_HEADINGS = {
    "word": "the word",
    "phrase": "phrases",
    "synonym": "synonyms",
    "form": "word family",
    "kind": "kinds",
    "related": "used like it",
}


def explain_terms(terms: Iterable[Term], every_part: bool = False, negated: bool = False) -> None:
    """Say, on standard error, what each term took in, and what to do about one that found nothing."""
    for term in terms:
        if term.kind == "word":
            _explain_word(term, None if every_part else _PARTS_SHOWN)
        elif term.kind == "text" and not term.given.lower().startswith("text:"):
            progress.note(f"{term.given!r} has no sense in WordNet or the corrections, so it is matched as text.")
        if len(term.names) > 1:
            names = listed(term.names, _PARTS_SHOWN)
            _note(f"{term.given!r} stands for {names}. Give a full name to find only one.", "")
        if term.kind == "name" and term.other_meaning:
            as_text = shlex.quote(f"text:{term.given.partition(':')[2].strip()}")
            left_out = counted(term.other_meaning)
            _note(f"Left out: {left_out} in which the text of {term.given!r} was not read as that name.", "")
            _note(f"To take them in, use {as_text}")
        if term.other_polarity:
            left_out, only = counted(term.other_polarity), "affirmed" if negated else "denied"
            progress.note(f"Left out: {left_out} in which {term.given!r} is only {only}.")
        elif not term.documents:
            progress.note(f"{term.given!r} finds no document. {_cure(term)}")
        if term.did_you_mean:
            progress.note(f"Did you mean {term.did_you_mean!r}?")


def explain_denials(what: str, only_denied: int, total: int, negated: bool) -> None:
    if only_denied and not negated:
        verb = "denies" if only_denied == 1 else "deny"
        progress.note(f"{only_denied:,} of {counted(total)} only {verb} {what}. --affirmed leaves those out.")


def _explain_word(term: Term, most: int | None) -> None:
    definition = next(sense.definition for sense in term.senses if sense.synset == term.synset)
    _note(f"{term.given!r} means {term.synset}, in {counted(term.documents)}: {definition}", "")
    taken = [part for part in term.parts if part.on]
    groups = {_RELATION_HEADINGS[key]: list(parts) for key, parts in groupby(taken, lambda part: part.relation)}
    groups["taken out"] = [part for part in term.parts if not part.on]
    for name, parts in groups.items():
        if parts:
            words = [f"{part.word} {part.documents:,}" for part in parts]
            _note(f"{name}: {listed(words, most)}")
    if term.other_meaning:
        _note(f"left out: {counted(term.other_meaning)} with the word in another meaning")
    added = [part for part in reversed(taken) if part.relation != "word"]
    if widest := max(added, key=lambda part: (part.relation == "related", part.only), default=None):
        is_cut = most is not None and any(len(parts) > most for parts in groups.values())
        progress.note(f"  To take a word out, put a minus before it: {shlex.quote(widest.switched)}")
        if is_cut:
            progress.note("  --parts lists every word.")


def _note(text: str, indent: str = "  ") -> None:
    wrapper = textwrap.TextWrapper(width(), indent, "    ", break_long_words=False, break_on_hyphens=False)
    progress.note(wrapper.fill(text))


def _cure(term: Term) -> str:
    if term.kind == "text" and term.given.lower().startswith("text:"):
        return "Check its spelling and the filters, or end it in * to match the start of a word."
    if term.kind == "text":
        return "Check its spelling and the filters."
    if term.kind == "name":
        return "`semgraph names` lists the names that were found, and text: matches any spelling."
    if term.kind == "synset":
        return "Check the filters, or type a word, which takes in its other senses and the words used like it."
    return "Check the filters, or try a broader word. `semgraph concepts` shows what the collection is about."


def print_hits(hits: Hits, wordnet: WordNet, name_collections: bool = False) -> None:
    print(f"{len(hits)} of {counted(hits.total)}")
    for rank, hit in enumerate(hits, 1):
        print()
        id = f"{hit.collection}/{hit.id}" if name_collections else hit.id
        print_wrapped(f"{rank}. {heading(id, hit.label, hit.title)} (score {hit.score:.2f})", hanging="   ")
        _print_matches(hit, hits.terms, wordnet)


def print_passages(passages: Iterable[Passage], name_collections: bool = False) -> None:
    for rank, passage in enumerate(passages, 1):
        if rank > 1:
            print()
        id = f"{passage.collection}/{passage.id}" if name_collections else passage.id
        place = f"characters {passage.start:,} to {passage.end:,}, score {passage.score:.2f}"
        print_wrapped(f"{rank}. {heading(id, passage.label, passage.title)} ({place})", hanging="   ")
        print_wrapped(passage.text, "   ")
        print_wrapped(f"Why: {passage.why}", "     ", "       ")


def print_hits_as_csv(hits: Hits) -> None:
    """A row for each document, with its matching words, the reasons, and its best match in context."""

    def row(hit: Hit) -> list[object]:
        words = dict.fromkeys(one_line(match.text) for match in hit.matches)
        reasons = dict.fromkeys(map(_why, hit.matches))
        best = min(hit.matches, key=_best_first)
        quote = one_line(f"{best.before}{best.text}{best.after}")
        return [hit.collection, hit.id, hit.score, hit.title, hit.label, "; ".join(words), "; ".join(reasons), quote]

    write_csv(data_output(), ["collection", "id", "score", "title", "label", "words", "why", "quote"], map(row, hits))


def _print_matches(hit: Hit, terms: list[Term], wordnet: WordNet) -> None:
    """The best match for each reason, a few at most."""
    best: dict[str, Match] = {}
    for match in sorted(hit.matches, key=_best_first):
        best.setdefault(_why(match), match)
    shown = list(best.values())[:_MATCHES_SHOWN]
    for match in sorted(shown, key=lambda match: match.start):
        print(f"   {_in_context(match, width() - 3)}")
        print_wrapped(_why(match), "     ", "       ")
        if len(match.path) > 2:
            known = match.text, *(term.given for term in terms)
            steps = (plain_name(wordnet.find(step), wordnet, *known) for step in match.path)
            print_wrapped(" → ".join(steps), "     ", "       ")
    if (rest := len(hit.matches) - len(shown)) > 0:
        print(f"   and {rest} more")


def _why(match: Match) -> str:
    return f"{match.why} (denied)" if match.negated else match.why


def _best_first(match: Match) -> tuple[int, float]:
    return list(_RELATION_HEADINGS).index(match.relation or "word"), -match.confidence


def _in_context(match: Match, room: int) -> str:
    side = max((room - len(match.text) - 4) // 2, 10)
    before = match.before if len(match.before) <= side else "…" + match.before[-side:].partition(" ")[2]
    after = match.after if len(match.after) <= side else match.after[:side].rpartition(" ")[0] + "…"
    return one_line(f"{before}[{match.text}]{after}")
