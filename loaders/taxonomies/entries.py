"""From a file's entries, which refer to one another by id, to topics that each have a name of their own."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .definitions import PATH_SEPARATOR, Definition, tidy, topic_key

_CATCH_ALL = re.compile(
    r"(all )?others?|general|misc\.?|miscellaneous|various|unknown|unspecified|unclassified|uncategori[sz]ed|none|n/a",
    re.IGNORECASE,
)
_QUALIFIED = re.compile(r"(.+?) \(([^()]+)\)")
_LONGEST_ACRONYM = 6


@dataclass
class Entry:
    name: str
    synonyms: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)  # ids; one that the file lacks is the name of a stored topic
    definition: str = ""
    terms: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    phrases: list[str] | None = None  # if the file says just what they are


@dataclass(frozen=True)
class TopicFile:
    topics: list[Definition]
    complete: frozenset[str] = frozenset()  # the fields that it gives in full; its other lists add to a stored topic's


def is_catch_all(name: str) -> bool:
    """Whether a name, such as Other, says nothing apart from its parent."""
    return _CATCH_ALL.fullmatch(name.strip()) is not None


def add_path(entries: dict[str, Entry], steps: Iterable[str]) -> Entry:
    """The entry at the end of a path, with any that are missing on the way."""
    above: list[str] = []
    for step in steps:
        id = PATH_SEPARATOR.join([*above, topic_key(step)])
        entries.setdefault(id, Entry(step, parents=above))
        above = [id]
    return entries[above[0]]


def definitions_of(entries: Mapping[str, Entry]) -> list[Definition]:
    """Entries of one name are told apart by their parents, as "Sport > Other". Under one parent they are one topic."""
    names, topics = _distinct_names(entries), dict[str, Definition]()
    long_names = [entry.name for entry in entries.values() if len(entry.name) > _LONGEST_ACRONYM]
    is_shouted = len(long_names) > 1 and all(map(str.isupper, long_names))
    for id, entry in entries.items():
        topic = topics.setdefault(topic_key(names[id]), Definition(names[id], definition=tidy(entry.definition)))
        topic.terms.extend(entry.terms)
        topic.without.extend(entry.without)
        topic.phrases.extend(_phrases(entry, is_shouted) if entry.phrases is None else entry.phrases)
        topic.parents.extend(names.get(parent, parent) for parent in entry.parents)
    return list(topics.values())


def _distinct_names(entries: Mapping[str, Entry]) -> dict[str, str]:
    uses = Counter(topic_key(entry.name) for entry in entries.values())
    names = {}
    for id, entry in entries.items():
        path, seen = [tidy(entry.name)], {id}
        while entry.parents and (uses[topic_key(entry.name)] > 1 or is_catch_all(entry.name)):
            if (parent := entry.parents[0]) in seen:
                break
            seen.add(parent)
            entry = entries.get(parent) or Entry(parent)
            path.insert(0, tidy(entry.name))
        names[id] = PATH_SEPARATOR.join(path)
    return names


def _phrases(entry: Entry, is_shouted: bool) -> list[str]:
    """Its name and synonyms. A bracket at the end of one holds an acronym, or a hint that no text would have."""
    name = entry.name.rpartition(PATH_SEPARATOR)[2]
    if any(
        re.search(rf"(?<!\w){re.escape(name)}(?!\w)", term.replace("_", " "), re.IGNORECASE) for term in entry.terms
    ):
        name = ""  # a term says how to read it
    phrases: list[str] = []
    for label in map(tidy, [name.lower() if is_shouted else name, *entry.synonyms]):
        if qualified := _QUALIFIED.fullmatch(label):
            is_acronym = qualified[2].isupper() and qualified[2][0] == label[0].upper() and len(qualified[2]) > 1
            phrases += qualified.groups() if is_acronym else [qualified[1]]
        else:
            phrases.append(label)
    return [phrase for phrase in phrases if any(map(str.isalpha, phrase)) and not is_catch_all(phrase)]
