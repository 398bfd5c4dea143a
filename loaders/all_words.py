"""Sense-tagged text in the unified all-words format of Raganato and others (2017)."""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from semgraph.errors import SemgraphError

from .text_lines import read_lines

_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_DATA, _GOLD = ".data.xml", ".gold.key.txt"


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # may hold spaces
    lemma: str = ""
    pos: str | None = None  # n, v, a or r
    keys: tuple[str, ...] = ()  # the gold senses, if the word is tagged
    tag: str = ""  # its Penn tag, where the file has them
    name: str | None = None  # person, group, location or other, where the file marks names


Sentence = list[Word]
Text = list[Sentence]


def find_sets(paths: Iterable[str | Path]) -> dict[str, Path]:
    """The sets among these files and folders, by name."""
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        files = sorted(path.glob(f"*{_DATA}*")) if path.is_dir() else [path]
        if not path.exists() or not files:
            raise SemgraphError(f"There is no NAME{_DATA} at {path}. Give such a file, or a folder of them.")
        for file in files:
            if _DATA not in file.name:
                raise SemgraphError(f"{file} is not named NAME{_DATA}. Give the XML; its keys are found beside it.")
            if found.setdefault(file.name.split(_DATA)[0], file).resolve() != file.resolve():
                raise SemgraphError(f"Two sets are named like {file.name}. Give one at a time, or rename one.")
    return found


def read_all_words(path: Path) -> Iterator[Text]:
    """The texts of `NAME.data.xml`, with the keys of `NAME.gold.key.txt` beside it. Either may be gzipped."""
    stem = path.name.split(_DATA)[0] + _GOLD
    gold_path = next(filter(Path.exists, map(path.with_name, [stem, f"{stem}.gz"])), None)
    if gold_path is None:
        raise SemgraphError(f"The gold keys of {path} are missing. Put {stem} beside it.")
    gold = {id: tuple(keys) for id, *keys in map(str.split, read_lines(gold_path, "gold keys").values())}
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            for _, element in ElementTree.iterparse(file):
                if element.tag == "text":
                    yield [[_word(word, gold, gold_path) for word in sentence] for sentence in element]
                    element.clear()
    except (ElementTree.ParseError, gzip.BadGzipFile, EOFError) as error:
        raise SemgraphError(f"{path} is damaged ({error}). Fetch the set again.") from error


def _word(element: ElementTree.Element, gold: dict[str, tuple[str, ...]], gold_path: Path) -> Word:
    keys = gold.get(element.get("id", ""), ())
    if element.tag == "instance" and not keys:
        raise SemgraphError(f"{gold_path} has no key for {element.get('id')}. Use the keys that came with the XML.")
    lemma, pos = element.get("lemma", ""), _POS.get(element.get("pos", ""))
    return Word(element.text or "", lemma, pos, keys, element.get("tag", ""), element.get("name"))


def join_words(text: Text) -> tuple[str, list[tuple[int, int, Word]]]:
    """Plain text, with spaces between words and blank lines between sentences, and each word's place in it."""
    placed, start = [], 0
    for sentence in filter(None, text):
        for word in sentence:
            placed.append((start, start + len(word.text), word))
            start += len(word.text) + 1
        start += 1
    return "\n\n".join(" ".join(word.text for word in sentence) for sentence in text if sentence), placed
