"""Documents and their senses as a terminal shows them."""

from collections import Counter
from itertools import groupby

from semgraph._util.wording import listed
from semgraph.cli.terminal.output import one_line, print_line, print_table, print_wrapped
from semgraph.records import Document, StoredDocument
from semgraph.results import Candidate, Choice, Explanation, SummarySentence
from semgraph.vectors.resources import default_resources

_MOST_CHARACTERS = 20_000
_MOST_CHAINS = 30
_MOST_MEMBERS = 40
_LEAST_NAME_WIDTH = 22


def print_document(document: Document) -> None:
    wordnet = default_resources().wordnet
    print_wrapped(heading(document.id, document.label, document.title))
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
            f"{mention.text} (denied)" if mention.negated else mention.text,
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
                    listed([words[member.start] for member in chain.members], _MOST_MEMBERS),
                )
                for chain in sorted(chains, key=lambda chain: -chain.strength)[:_MOST_CHAINS]
            ],
        )
        if len(chains) > _MOST_CHAINS:
            print(f"The strongest {_MOST_CHAINS} of {len(chains):,} chains. --json gives them all.")


def print_summary(sentences: list[SummarySentence]) -> None:
    for sentence in sentences:
        print_wrapped(sentence.text)
        print_wrapped(f"chains: {', '.join(sentence.chains)}" if sentence.chains else "The text has no chain.", "    ")
    if not sentences:
        print("The document has no text.")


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
    cut = f" ({len(shown)} of {len(choice.candidates)} candidates)" if len(shown) < len(choice.candidates) else ""
    print(one_line(choice.text) + cut)
    for each in shown:
        margin, name = "" if each.chosen else f"+{each.margin:.2f}", each.synset or "no sense"
        other_words = f'"{one_line(each.text)}": ' if each.text != choice.text else ""
        figures = f"  {'*' if each.chosen else ' '} {name:<{room}} {each.cost:6.2f} {margin:>6}"
        print_line(f"{figures}  {other_words}{each.definition or ''}".rstrip(": "))


def heading(id: str, label: str | None, title: str | None) -> str:
    return " ".join(filter(None, [id, label and f"[{label}]", title]))
