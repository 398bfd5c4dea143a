"""Documents and hits as a terminal shows them."""

from collections import Counter
from itertools import groupby

from semgraph._util import progress
from semgraph.cli.terminal.output import count, one_line, print_line, print_table, print_wrapped, width
from semgraph.records import Document, StoredDocument
from semgraph.results import Candidate, Choice, Explanation, Hit, Hits, Match
from semgraph.vectors.resources import default_resources

_MOST_CHARACTERS = 20_000
_MOST_CHAINS = 30
_MOST_MEMBERS = 40
_LEAST_NAME_WIDTH = 22
_MATCHES_SHOWN = 3
_OTHER_SENSES_SHOWN = 8


def print_document(document: Document) -> None:
    wordnet = default_resources().wordnet
    print_wrapped(_heading(document.id, document.label, document.title))
    for name, value in document.meta.items():
        print_wrapped(f"{name}: {value}", "  ", "    ")
    if isinstance(document, StoredDocument) and document.key_concepts:
        print_wrapped(f"Key concepts: {', '.join(document.key_concepts)}", hanging="  ")
    print()
    for paragraph in filter(str.strip, document.text[:_MOST_CHARACTERS].replace("\r\n", "\n").split("\n\n")):
        print_wrapped(paragraph)
        print()
    if len(document.text) > _MOST_CHARACTERS:
        print(f"Cut at {_MOST_CHARACTERS:,} of {len(document.text):,} characters. --json gives all of it.\n")
    if names := Counter((name.text, name.synset) for name in document.names if name.end <= _MOST_CHARACTERS):
        print_table(["name", "synset", "uses"], [(text, synset or "", uses) for (text, synset), uses in names.items()])
        print()
    if not document.mentions:
        print("No word has a sense." if document.english else "It is not in English, so its words have no senses.")
        return
    rows = (
        (
            mention.text,
            mention.synset,
            f"{mention.confidence:.2f}",
            wordnet.definition(mention.synset),
        )
        for mention in document.mentions
        if mention.end <= _MOST_CHARACTERS
    )
    print_table(["word", "sense", "conf", "definition"], rows)
    if chains := [chain for chain in document.chains if len(chain.members) > 1]:
        words = {mention.start: mention.text for mention in document.mentions}
        print()
        print_table(
            ["chain", "strength", "members"],
            [
                (
                    chain.representative,
                    round(chain.strength, 1),
                    _listed([words[member.start] for member in chain.members]),
                )
                for chain in sorted(chains, key=lambda chain: -chain.strength)[:_MOST_CHAINS]
            ],
        )
        if len(chains) > _MOST_CHAINS:
            print(f"The strongest {_MOST_CHAINS} of {len(chains):,} chains. --json gives them all.")


def _listed(words: list[str]) -> str:
    rest = len(words) - _MOST_MEMBERS
    return ", ".join(words[:_MOST_MEMBERS]) + f", and {rest:,} more" * (rest > 0)


def print_explanation(explanation: Explanation, most: int) -> None:
    print_wrapped(
        f"{explanation[0].id}, by {explanation.method}: the senses marked * make the cheapest path. "
        "A rival's margin is how much more the cheapest path through it would cost."
    )
    for sentence, choices in groupby(explanation, lambda choice: choice.sentence):
        words = list(choices)
        room = max(_LEAST_NAME_WIDTH, *(len(each.synset or "") for word in words for each in word.candidates[:most]))
        print(f"\n{f'Sentence {sentence} of {explanation.sentences}':<{room + 4}} {'cost':>6} {'margin':>6}")
        for choice in words:
            _print_choice(choice, choice.candidates[:most], room)


def _print_choice(choice: Choice, shown: list[Candidate], room: int) -> None:
    cut = f" ({len(shown)} of {len(choice.candidates)} candidates)" * (len(shown) < len(choice.candidates))
    print(one_line(choice.text) + cut)
    for each in shown:
        margin, name = "" if each.chosen else f"+{each.margin:.2f}", each.synset or "no sense"
        other_words = f'"{one_line(each.text)}": ' * (each.text != choice.text)
        figures = f"  {'*' if each.chosen else ' '} {name:<{room}} {each.cost:6.2f} {margin:>6}"
        print_line(f"{figures}  {other_words}{each.definition or ''}".rstrip(": "))


def explain_terms(hits: Hits) -> None:
    """Say, on standard error, how each word of a search was read."""
    for term in hits.terms:
        if term.synset is None:
            progress.note(f"{term.given!r} has no sense in WordNet or the corrections, so it is matched as text.")
            if not hits and (close := default_resources().wordnet.closest_form(term.given)):
                progress.note(f"Did you mean {close!r}?")
        for sense in (sense for sense in term.senses if sense.synset == term.synset):
            progress.note(f"{term.given!r} means {sense.synset} ({count(sense.uses, 'use')}): {sense.definition}")
        others = sorted((sense for sense in term.senses if sense.synset != term.synset), key=lambda sense: -sense.uses)
        if others:
            listed = ", ".join(f"{sense.synset} ({sense.uses})" for sense in others[:_OTHER_SENSES_SHOWN])
            rest = len(others) - _OTHER_SENSES_SHOWN
            progress.note(
                f"Other senses: {listed}" + (f", and {rest} more that `semgraph senses` lists" if rest > 0 else "")
            )


def print_hits(hits: Hits, name_collections: bool = False) -> None:
    print(f"{len(hits)} of {count(hits.total, 'document')}")
    for rank, hit in enumerate(hits, 1):
        print()
        id = f"{hit.collection}/{hit.id}" if name_collections else hit.id
        print_wrapped(f"{rank}. {_heading(id, hit.label, hit.title)} (score {hit.score:.2f})", hanging="   ")
        _print_matches(hit)


def _print_matches(hit: Hit) -> None:
    """The surest match of each sense, a few at most."""
    surest = {match.synset or match.text: match for match in sorted(hit.matches, key=lambda match: match.confidence)}
    shown = sorted(surest.values(), key=lambda match: -match.confidence)[:_MATCHES_SHOWN]
    for match in sorted(shown, key=lambda match: match.start):
        print(f"   {_in_context(match, width() - 3)}")
        if match.path:
            print_wrapped(
                " → ".join(name.rsplit(".", 2)[0].replace("_", " ") for name in match.path), "     ", "       "
            )
    if (rest := len(hit.matches) - len(shown)) > 0:
        print(f"   and {rest} more")


def _in_context(match: Match, room: int) -> str:
    side = max((room - len(match.text) - 4) // 2, 10)
    before = match.before if len(match.before) <= side else "…" + match.before[-side:].partition(" ")[2]
    after = match.after if len(match.after) <= side else match.after[:side].rpartition(" ")[0] + "…"
    return one_line(f"{before}[{match.text}]{after}")


def _heading(id: str, label: str | None, title: str | None) -> str:
    return " ".join(filter(None, [id, label and f"[{label}]", title]))
