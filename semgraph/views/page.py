"""A document as one page of HTML and CSS. It has no script, and loads nothing."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from semgraph._util.files import new_file, user_path
from semgraph.records import Chain, Document, Mention, Name, StoredDocument
from semgraph.views.frames import cell_text, html_text
from semgraph.wordnet import WordNet, load_wordnet

MOST_CHARACTERS = 50_000

_COLOURS = ("#1f66b3", "#c2500a", "#237a3b", "#b8236b", "#6b46b0", "#0b7a85", "#8a6d00", "#b3261e")
_WORDS_NAMED = 6
_MOST_LISTED = 20
_LONGEST_FIELD = 120
_HEAD = """<!doctype html>
<html lang="en"><head><meta name="generator" content="semgraph"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""


def write_page(document: Document, wordnet: WordNet, file: str | os.PathLike[str], overwrite: bool = False) -> None:
    """A page that semgraph wrote earlier is replaced. Any other file needs `overwrite`."""
    path = user_path(file)
    if path.is_file():
        with path.open(encoding="utf-8", errors="replace") as old:
            overwrite |= old.read(len(_HEAD)) == _HEAD
    with new_file(file, overwrite) as draft:
        draft.write_text(page(document, wordnet), encoding="utf-8")


def page(document: Document, wordnet: WordNet) -> str:
    title = _brief(document.title or document.id)
    return f"{_HEAD}<title>{title}</title></head><body>{fragment(document, wordnet)}</body></html>\n"


def fragment(document: Document, wordnet: WordNet) -> str:
    """The page's body, with a style that applies to it alone, as Jupyter needs."""
    text, end = document.text, _end_of_view(document.text)
    linked = [chain for chain in document.chains if len(chain.members) > 1 and chain.start < end]
    chains = sorted(linked, key=lambda chain: -chain.strength)[: len(_COLOURS)]
    about = [document.collection, document.title and document.id, document.label]
    about += [f"{name}: {cell_text(value)}" for name, value in document.meta.items()]
    notes = [f"Only the first {end:,} of {len(text):,} characters are shown."] if end < len(text) else []
    if not document.english:
        notes.append("It is not in English, so its words have no senses.")
    return "".join(
        [
            f'<div class="semgraph tex2jax_ignore mathjax_ignore"><style>{_style()}</style>',
            f"<h1>{_brief(document.title or document.id)}</h1>",
            f'<p class="about">{" · ".join(map(_brief, filter(None, about)))}</p>',
            *(f'<p class="cut">{note}</p>' for note in notes),
            '<div class="columns"><aside>',  # before the text, each word of which is a stop for the Tab key
            *_chains(document, end, chains, len(linked)),
            *_key_concepts(document, wordnet),
            *_names(document),
            *_denied(document),
            f"</aside><article><p>{''.join(_text(document, end, chains, wordnet))}</p></article></div></div>",
        ]
    )


def _end_of_view(text: str) -> int:
    if len(text) <= MOST_CHARACTERS:
        return len(text)
    return max(text.rfind(" ", 0, MOST_CHARACTERS), MOST_CHARACTERS - 100)


def _style() -> str:
    rules = [Path(__file__).with_suffix(".css").read_text(encoding="utf-8")]
    for number, colour in enumerate(_COLOURS):
        own = f'[data-chain="{number}"]'
        rules.append(f".semgraph {own} {{ --ink: {colour}; --tint: {colour}26; }}")
        rules.append(
            f".semgraph:has(.chain{own}:is(:hover, :focus)) .word{own} {{ background: var(--ink); color: #fff; }}"
        )
    return "\n".join(rules)


def _text(document: Document, end: int, chains: list[Chain], wordnet: WordNet) -> Iterator[str]:
    chain_at = {member.start: number for number, chain in enumerate(chains) for member in chain.members}
    spans: list[Mention | Name] = [*document.mentions, *document.names]
    named = {(name.start, name.end) for name in document.names}
    done = 0
    # A name hides the mentions inside it, unless one covers it all.
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if done <= span.start and span.end <= end:
            yield _paragraphs(document.text[done : span.start])
            if isinstance(span, Name):
                yield _name(span, wordnet)
            else:
                yield _word(span, chain_at.get(span.start), (span.start, span.end) in named, wordnet)
            done = span.end
    yield _paragraphs(document.text[done:end])


def _paragraphs(text: str) -> str:
    return re.sub(r"\n\s*\n", "</p><p>", html_text(text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n")))


def _word(mention: Mention, chain: int | None, is_name: bool, wordnet: WordNet) -> str:
    denied = ", denied" if mention.negated else ""
    sense = html_text(f"{mention.synset} ({mention.confidence:.0%}{denied}): {wordnet.definition(mention.synset)}")
    colour = "" if chain is None else f' data-chain="{chain}"'
    text = f"<s>{html_text(mention.text)}</s>" if mention.negated else html_text(mention.text)
    return f'<span class="{"word name" if is_name else "word"}" tabindex="0"{colour} data-sense="{sense}">{text}</span>'


def _name(name: Name, wordnet: WordNet) -> str:
    sense = html_text(f"A name: {name.synset}: {wordnet.definition(name.synset)}" if name.synset else "A name")
    return f'<span class="word name" tabindex="0" data-sense="{sense}">{html_text(name.text)}</span>'


def _names(document: Document) -> Iterator[str]:
    return _commonest("Names, in bold", "names", [(name.text, name.synset) for name in document.names])


def _denied(document: Document) -> Iterator[str]:
    denied = [(mention.text.lower(), mention.synset) for mention in document.mentions if mention.negated]
    return _commonest("Denied, struck out", "denied", denied)


def _commonest(heading: str, kind: str, words: Sequence[tuple[str, str | None]]) -> Iterator[str]:
    if uses := Counter(words):
        cut = f": the commonest {_MOST_LISTED} of {len(uses):,}" if len(uses) > _MOST_LISTED else ""
        yield f'<h2>{heading}{cut}</h2><ol class="{kind}">'
        for (text, synset), _ in uses.most_common(_MOST_LISTED):
            yield f"<li><b>{_brief(text)}</b><small>{html_text(synset or '')}</small></li>"
        yield "</ol>"


def _chains(document: Document, end: int, chains: list[Chain], total: int) -> Iterator[str]:
    if not chains:
        return
    word_at = {mention.start: mention.text.lower() for mention in document.mentions}
    cut = f": the strongest {len(chains)} of {total:,}" if total > len(chains) else ""
    yield f'<h2>Chains{cut}</h2><ol class="chains">'
    for number, chain in enumerate(chains):
        words = Counter(word_at[member.start] for member in chain.members).most_common(_WORDS_NAMED)
        places = sorted({member.start * 99 // end for member in chain.members if member.start < end})
        marks = "".join(f'<rect x="{place}%" width="1%" height="100%"></rect>' for place in places)
        yield (
            f'<li class="chain" tabindex="0" data-chain="{number}"><b>{html_text(chain.representative)}</b>'
            f"<small>{len(chain.members):,} words: {html_text(', '.join(word for word, _ in words))}</small>"
            f'<svg role="img" aria-label="Where in the text it runs">{marks}</svg></li>'
        )
    yield "</ol>"


def _key_concepts(document: Document, wordnet: WordNet) -> Iterator[str]:
    if isinstance(document, StoredDocument) and document.key_concepts:
        yield '<h2>Key concepts</h2><ol class="concepts">'
        for name in document.key_concepts:
            definition = html_text(wordnet.definition(name))
            yield f'<li title="{definition}"><b>{html_text(name)}</b><small>{definition}</small></li>'
        yield "</ol>"


def notebook_html(document: Document) -> str:
    """What Jupyter shows for a document, which carries no wordnet of its own."""
    return fragment(document, load_wordnet())


def _brief(text: str) -> str:
    return html_text(text if len(text) <= _LONGEST_FIELD else f"{text[:_LONGEST_FIELD]}…")
