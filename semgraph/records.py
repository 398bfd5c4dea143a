"""The plain data that passes between the parts of semgraph and reaches its users."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import pandas
    from _typeshed import DataclassInstance

STDIN_SOURCE = "<stdin>"
PYTHON_SOURCE = "<python>"
UPLOAD_PREFIX = "upload:"


def field_values(row: "DataclassInstance") -> dict[str, Any]:
    """A dataclass's fields by name. Unlike `asdict`, it copies nothing."""
    return {each.name: getattr(row, each.name) for each in fields(row)}


@dataclass(frozen=True, slots=True)
class Record:
    """A document as read, before annotation.

    Attributes:
        id: What the document is known by in its collection.
        text: The text to annotate.
        source: Where it came from: a file's resolved path, `<stdin>`, `<python>`, or `upload:NAME` from the app.
        title: Its title, if it has one.
        label: Its class, if it has one.
        meta: The input's other fields, as values that Neo4j can hold.
        whole_file: The file is the document, so `source` alone identifies it.
    """

    id: str
    text: str
    source: str
    title: str | None = None
    label: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    whole_file: bool = False


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that came through the app. It is read from a copy, and known by the path that it came under."""

    copy: Path
    name: str  # such as letters/2026/a.txt
    id: str  # if it proves to be one document

    @property
    def source(self) -> str:
        return UPLOAD_PREFIX + self.name

    def __fspath__(self) -> str:
        return str(self.copy)


@dataclass(frozen=True, slots=True)
class Skipped:
    """Input that was left out, and why.

    Attributes:
        where: A file, or a file and line.
        reason: The cause and the cure.
        read_error: False if it cannot have hidden a document, as with an image in a folder.
    """

    where: str
    reason: str
    read_error: bool = True


@dataclass(frozen=True, slots=True)
class Synset:
    """A WordNet concept.

    Attributes:
        name: Such as `dog.n.01`.
        id: Its offset and part of speech, such as `02084071-n`.
        pos: `n`, `v`, `a`, `s` (satellite adjective) or `r`.
        lemmas: The words that can mean it.
        definition: Its gloss, without the examples.
        examples: WordNet's example sentences.
        lexname: Its lexicographer file, such as `noun.animal`.
    """

    name: str
    id: str
    pos: str
    lemmas: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    lexname: str


@dataclass  # with slots, these three would take twice as long to write as JSON
class Mention:
    """A word or phrase with its sense.

    Attributes:
        start: Where it starts in the document's text, in code points.
        end: Where it ends.
        text: The words as written, `text[start:end]`.
        synset: The name of its synset.
        key: Its WordNet sense key.
        confidence: How sure the method is of the sense, from 0 to 1.
        negated: The text denies it, as in "no injuries".
    """

    start: int
    end: int
    text: str
    synset: str
    key: str
    confidence: float
    negated: bool = False


@dataclass
class Rival:
    """A sense that a mention's words could have had.

    Attributes:
        synset: The name of its synset, or None for "no sense".
        key: Its WordNet sense key, or None.
        probability: How likely it is, on the scale of the mention's `confidence`.
        margin: How much more the cheapest path through it costs than that through the mention's sense.
    """

    synset: str | None
    key: str | None
    probability: float
    margin: float


@dataclass
class RankedMention(Mention):
    """A mention with the senses that it was chosen over.

    Attributes:
        rivals: The other senses of the same words, by rising margin, as `explain` ranks them.
    """

    rivals: list[Rival] = field(default_factory=list)


@dataclass
class Name:
    """The name of a person, organisation, place, product, work or event.

    Attributes:
        start: Where it starts in the document's text, in code points.
        end: Where it ends.
        text: The words as written, `text[start:end]`.
        synset: WordNet's own entry for it, or else what it is a kind of (`company.n.01`), or else None.
    """

    start: int
    end: int
    text: str
    synset: str | None


@dataclass
class Member:
    """A mention, as part of a chain.

    Attributes:
        start: The `start` of that mention.
        synset: The name of its synset.
    """

    start: int
    synset: str


@dataclass
class Chain:
    """A lexical chain: related mentions, and the synset that stands for them.

    Attributes:
        representative: The name of the synset that stands for the chain.
        members: Its mentions, in the text's order.
        strength: How much it weighs beside the document's other chains.
        start: Where its first mention starts.
        end: Where its last mention ends.
    """

    representative: str
    members: list[Member]
    strength: float
    start: int
    end: int


class _Deferring:
    """A dataclass with slots, some of whose fields may be made only when they are first read."""

    __slots__ = ("__weakref__", "_makers")

    @classmethod
    def deferring(cls, makers: dict[str, Callable[[], Any]], **values: Any) -> Self:
        """An instance with these fields, and with a function to make each of the others."""
        made = cls(**values, **dict.fromkeys(makers))
        object.__setattr__(made, "_makers", makers)
        for name in makers:
            object.__delattr__(made, name)
        return made

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name != "_makers" and (make := getattr(self, "_makers", {}).get(name)):
                object.__setattr__(self, name, make())
                self._makers.pop(name, None)
            return object.__getattribute__(self, name)


@dataclass(frozen=True, slots=True)
class Document(_Deferring):
    """A text with its senses and chains. Jupyter shows it as a page.

    Attributes:
        id: What the document is known by in its collection.
        text: The text that all offsets point into.
        mentions: The words and phrases that have a sense, in order.
        chains: The lexical chains, in order of their first mentions.
        title: Its title, if it has one.
        label: Its class, if it has one.
        meta: The input's other fields.
        source: Where it came from: a file's resolved path, `<stdin>`, `<python>`, or `upload:NAME` from the app.
        collection: Its collection, if it came from a store.
        english: False if the text was left untagged because it is in another language.
        names: The names in it, in order. Only the methods `context` and `fast` find them.
    """

    id: str
    text: str
    mentions: list[Mention]
    chains: list[Chain]
    title: str | None = None
    label: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    source: str | None = None
    collection: str | None = None
    english: bool = True
    names: list[Name] = field(default_factory=list, kw_only=True)

    def to_frame(self) -> "pandas.DataFrame":
        """Tabulate the mentions. It needs pandas.

        Returns:
            A frame with a row for each mention.

        Example:
            store.show("otters").to_frame()
        """
        from semgraph.views.frames import to_frame

        return to_frame(self.mentions, Mention)

    def _repr_html_(self) -> str:
        from semgraph.views.page import notebook_html

        return notebook_html(self)


@dataclass(frozen=True, slots=True)
class StoredDocument(Document):
    """A document as `show` gives it.

    Attributes:
        key_concepts: The synsets that most set it apart in its collection, by tf-idf.
    """

    key_concepts: list[str] = field(default_factory=list)


def head_word(synset: str) -> str:
    """`body of water` for `body_of_water.n.01`."""
    return synset.rsplit(".", 2)[0].replace("_", " ")


def lemma_of(sense_key: str) -> str:
    """`body of water` for `body_of_water%1:17:00::`."""
    return sense_key.partition("%")[0].replace("_", " ")
