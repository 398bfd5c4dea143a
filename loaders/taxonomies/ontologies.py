"""SKOS and OBO. Both parsers are given the file's content, so neither fetches what it links to or imports."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from semgraph.loaders.documents.limits import Unreadable

from .entries import Entry

if TYPE_CHECKING:
    import pyoxigraph

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_XL = "http://www.w3.org/2008/05/skos-xl#"
_DOWNLOAD_AGAIN = "Mend it there, or download it again."
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_SAME_OR_NARROWER = ("EXACT", "NARROW", "")  # a BROAD or RELATED synonym names something else too
_STANZA = re.compile(r"^[ \t]*(\[\w+\])[ \t]*$", re.MULTILINE)


def skos_entries(content: bytes, syntax: Literal["Turtle", "RDF/XML"]) -> dict[str, Entry]:
    """The concepts with their English labels, or with those that have no language."""
    import pyoxigraph

    labels: dict[tuple[str, str], list[pyoxigraph.Literal]] = defaultdict(list)  # by subject and property
    links: dict[tuple[str, str], list[str]] = defaultdict(list)
    format = pyoxigraph.RdfFormat.TURTLE if syntax == "Turtle" else pyoxigraph.RdfFormat.RDF_XML
    try:
        if syntax == "RDF/XML":
            content = _well_formed(content)
        for triple in pyoxigraph.parse(content, format, base_iri="file:///", lenient=syntax == "RDF/XML"):
            key, value = (str(triple.subject), triple.predicate.value), triple.object
            if isinstance(value, pyoxigraph.Literal):
                labels[key].append(value)
            else:
                links[key].append(str(value))
    except SyntaxError as error:
        raise Unreadable(f"It is not valid {syntax}: {error.msg}. {_DOWNLOAD_AGAIN}") from error

    def texts(subject: str, *kinds: str) -> list[str]:
        direct = [label for kind in kinds for label in labels.get((subject, _SKOS + kind), ())]
        nodes = [node for kind in kinds for node in links.get((subject, _XL + kind), ())]
        return _in_english(
            [*direct, *(label for node in nodes for label in labels.get((node, f"{_XL}literalForm"), ()))]
        )

    left_out = {
        subject
        for (subject, property), values in labels.items()
        if property.endswith("#deprecated") and any(value.value.lower() in ("true", "1") for value in values)
    }
    left_out.update(
        subject
        for (subject, property), values in links.items()
        if property.endswith("#type") and f"<{_SKOS}ConceptScheme>" in values and f"<{_SKOS}Concept>" not in values
    )
    entries = {}
    for subject in dict.fromkeys(subject for subject, _ in [*labels, *links]):
        if subject not in left_out and (names := texts(subject, "prefLabel")):
            definition = next(iter(texts(subject, "definition") or texts(subject, "scopeNote")), "")
            entries[subject] = Entry(names[0], [*names[1:], *texts(subject, "altLabel", "hiddenLabel")], [], definition)
    if not entries:
        raise Unreadable("It has no SKOS concept with an English skos:prefLabel. Export it as SKOS, or as a table.")
    for subject, entry in entries.items():
        entry.parents += [parent for parent in links.get((subject, f"{_SKOS}broader"), ()) if parent in entries]
        for below in ("narrower", "member"):
            for child in filter(entries.__contains__, links.get((subject, _SKOS + below), ())):
                entries[child].parents.append(subject)
    for entry in entries.values():
        entry.parents = sorted(set(entry.parents), key=lambda parent: entries[parent].name)
    return entries


def obo_entries(text: str) -> dict[str, Entry]:
    """The terms that are not obsolete. A parent that the file lacks, as a subset may, is passed over."""
    from obonet.read import get_sections

    # The parser takes any blank line for the end of a stanza, and nothing else.
    lines = _STANZA.sub(r"\n\1", "\n".join(filter(None, map(str.strip, text.split("\n"))))).split("\n")
    # It would also take a ! inside quotes for the start of a comment.
    lines = [_QUOTED.sub(_with_safe_marks, line, count=1) if " !" in line else line for line in lines]
    try:
        _, terms, _, _ = get_sections(iter(lines if lines[0] else ["format-version: 1.2", *lines]))
    except ValueError as error:
        line = str(error).rpartition("\n")[2]
        raise Unreadable(f"It is not valid OBO: {line[:80]!r} is no `tag: value` line. {_DOWNLOAD_AGAIN}") from error
    entries = {}
    for term in (term for term in terms if term.get("is_obsolete") != "true"):
        if not (term.get("id") and term.get("name")):
            known = term.get("id") or term.get("name") or "a term"
            raise Unreadable(f"It is not valid OBO: {known} lacks its id or its name. {_DOWNLOAD_AGAIN}")
        quoted = [
            _quoted(value) for tag in ("synonym", "exact_synonym", "narrow_synonym") for value in term.get(tag, ())
        ]
        synonyms = [synonym for synonym, scope in quoted if scope in _SAME_OR_NARROWER]
        definition = _quoted(term["def"])[0] if "def" in term else ""
        entries[term["id"]] = Entry(_unescaped(term["name"]), synonyms, term.get("is_a", []), definition)
    if not entries:
        raise Unreadable("It has no [Term] in use. Check that it is an ontology in the OBO format.")
    for entry in entries.values():
        entry.parents = [parent for parent in entry.parents if parent in entries]
    return entries


def _well_formed(content: bytes) -> bytes:
    """As UTF-8, with its own entities spelled out. The RDF parser alone would accept a file that is cut short."""
    from lxml import etree

    return etree.tostring(etree.fromstring(content, etree.XMLParser(resolve_entities="internal")), encoding="utf-8")


def _in_english(labels: Iterable["pyoxigraph.Literal"]) -> list[str]:
    english = [label for label in labels if (label.language or "en").partition("-")[0] == "en" and label.value.strip()]
    return [label.value for label in sorted(english, key=lambda label: (label.language or "zz", label.value))]


def _quoted(value: str) -> tuple[str, str]:
    """The text in quotes, and the word after it."""
    if found := _QUOTED.match(value):
        return _unescaped(found[1]), found[2]
    if value.startswith('"') and value.count('"') == 1:
        raise Unreadable(f"It is not valid OBO: the quote in {value[:80]!r} is not closed. {_DOWNLOAD_AGAIN}")
    return _unescaped(value), ""


def _with_safe_marks(quoted: re.Match[str]) -> str:
    return quoted[0].replace(" !", " \\!")


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], text)
