"""The plain data that passes between the parts of semgraph and reaches its users."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    import pandas

STDIN_SOURCE = "<stdin>"
PYTHON_SOURCE = "<python>"


def field_values(row: Any) -> dict[str, Any]:
    """A dataclass's fields by name. Unlike `asdict`, it copies nothing."""
    return {each.name: getattr(row, each.name) for each in fields(row)}


@dataclass(frozen=True, slots=True)
class Record:
    """A document as read, before annotation."""

    id: str
    text: str
    source: str  # the file's resolved path, STDIN_SOURCE or PYTHON_SOURCE
    title: str | None = None
    label: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)  # values that Neo4j can hold as properties
    whole_file: bool = False  # the file is the document, so `source` alone identifies it


@dataclass(frozen=True, slots=True)
class Skipped:
    """Input that was left out, and why."""

    where: str  # a file, or a file and line
    reason: str  # cause and cure
    read_error: bool = True  # False if it cannot have hidden a document, as with an image in a folder


@dataclass(frozen=True, slots=True)
class Synset:
    """A WordNet concept."""

    name: str  # dog.n.01
    id: str  # 02084071-n
    pos: str  # n, v, a, s (satellite adjective) or r
    lemmas: tuple[str, ...]
    definition: str
    examples: tuple[str, ...]
    lexname: str


@dataclass  # with slots, these three would take twice as long to write as JSON
class Mention:
    """A word or phrase with its sense. `text` is the document's `text[start:end]`."""

    start: int
    end: int
    text: str
    synset: str
    key: str
    confidence: float


@dataclass
class Member:
    """The mention that starts at `start`, as part of a chain."""

    start: int
    synset: str


@dataclass
class Chain:
    """Related mentions, and the synset that stands for them."""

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
    """A text with its senses and chains. `collection` is set if it came from a store."""

    id: str
    text: str
    mentions: list[Mention]
    chains: list[Chain]
    title: str | None = None
    label: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    source: str | None = None
    collection: str | None = None
    english: bool = True  # False if the text was left untagged because it is in another language

    def to_frame(self) -> "pandas.DataFrame":
        """A pandas frame with a row for each mention."""
        from semgraph.views.frames import to_frame

        return to_frame(self.mentions, Mention)

    def _repr_html_(self) -> str:
        from semgraph.views.page import notebook_html

        return notebook_html(self)


@dataclass(frozen=True, slots=True)
class StoredDocument(Document):
    """A document with the synsets that most set it apart in its collection."""

    key_concepts: list[str] = field(default_factory=list)
