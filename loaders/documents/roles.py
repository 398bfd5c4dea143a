"""Which fields of a row are its text, id, label and title."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from semgraph.choices import INPUT_FORMATS, InputFormat, InputOptions
from semgraph.errors import UsageError

from .limits import Unreadable
from .values import normalised

ROLES = ("text", "id", "label", "title")
NO_ID = "-"  # as the id field: ids are made from the content, even if a field is named `id`


@dataclass(frozen=True)
class Fields:
    """How to read the input. A field that is not named is looked for under its usual name, in any letter case.

    Attributes:
        text: The column or key with the text.
        id: The column or key with the id, or "-" to make ids from the content.
        label: The column or key with the label.
        title: The column or key with the title.
        label_from_folder: A document with no label takes the name of the folder that its file is in.
        format: The format of standard input, and of files that are given by name.
    """

    text: str | None = None
    id: str | None = None
    label: str | None = None
    title: str | None = None
    label_from_folder: bool = False
    format: InputFormat | None = None

    def __post_init__(self) -> None:
        if self.format is not None and self.format not in INPUT_FORMATS:
            raise UsageError(f"There is no format {self.format!r}. Choose from: {', '.join(INPUT_FORMATS)}.")

    @classmethod
    def of(cls, options: InputOptions) -> Self:
        """The keyword arguments of a call or a command, as one value."""
        if unknown := options.keys() - InputOptions.__annotations__:
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
        values: dict[str, Any] = {name.removesuffix("_field"): value for name, value in options.items()}
        return cls(**values)

    def options(self) -> list[str]:
        """The options that name fields or give labels, as the command line has them."""
        named = [f"--{role}-field {name}" for role in ROLES if (name := getattr(self, role))]
        return [*named, "--label-from-folder"] if self.label_from_folder else named

    def names(self, role: str) -> bool:
        """Whether a field was named for a role, and so must be there."""
        return bool(getattr(self, role)) and not (role == "id" and self.id == NO_ID)

    def wanted(self, role: str) -> str:
        """The name of the field that plays one of the ROLES."""
        return field_name(getattr(self, role) or role)

    def find(self, names: Sequence[str]) -> dict[str, str]:
        """The name, among `names`, for each role that is there. An exact match beats one in another letter case."""
        found = {}
        for role in ROLES:
            if role == "id" and self.id == NO_ID:
                continue
            wanted = self.wanted(role)
            matches = [name for name in names if name.casefold() == wanted.casefold()]
            matches = [name for name in matches if name == wanted] or matches
            if len(matches) > 1:
                raise Unreadable(
                    f"The {role} field is unclear: there are {listing(matches)}. Rename one, or use --{role}-field."
                )
            if matches:
                found[role] = matches[0]
        return found

    def missing(self, role: str, names: Iterable[str], noun: str = "field") -> str:
        """The message for a role that none of `names` plays."""
        return (
            f"There is no {noun} {self.wanted(role)!r}. The {noun}s are: {listing(names)}. "
            f"Name the one with the {role} in --{role}-field."
        )


def field_name(name: object) -> str:
    """A field's name as a clean file has it."""
    return " ".join(normalised(str(name)).replace("\ufeff", "").replace("\0", "").split())


def distinct_names(names: Iterable[str]) -> list[str]:
    """A name for every field: `column_3` for a blank third one, and `note_4` for a fourth that repeats `note`."""
    given = list(names)
    taken, distinct = set(given), {}
    for position, name in enumerate(given, 1):
        if not name or name in distinct:
            name = f"{name}_{position}" if name else f"column_{position}"
            while name in taken:
                name += "_"
            taken.add(name)
        distinct[name] = position
    return list(distinct)


def listing(names: Iterable[str], most: int = 40) -> str:
    shown = [repr(name[:40]) for name in names if name]
    return ", ".join(shown[:most]) + (", ..." if len(shown) > most else "") or "none"
