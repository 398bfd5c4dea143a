"""Plan how files that came through the app are ingested: their names and ids, their columns, and their namesakes."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from semgraph.choices import FieldType
from semgraph.errors import SemgraphError
from semgraph.records import UPLOAD_PREFIX, Record, Upload
from semgraph.results import FilePreview, SourceSummary

from .documents import Fields, read_documents
from .documents.formats import ROW_FORMATS, format_from_name
from .documents.inputs import is_visible
from .documents.roles import NO_ID

_TABLES_PREVIEWED = 12
_OTHERS_PREVIEWED = 3
_NO_DATE = "-"
_ORDERS: dict[str, FieldType] = {"dmy": "dmy", "mdy": "mdy"}
_EXTENSION = re.compile(r"(\.\w{1,8})?(\.gz|\.bz2)?$", re.IGNORECASE)


class Choices(NamedTuple):
    """The columns that a user chose for a table, and the order of its dates. An empty one is guessed."""

    text: str
    id: str
    date: str
    order: str


@dataclass(frozen=True)
class Namesake:
    """A file that a collection has, or is about to have."""

    name: str
    is_upload: bool  # or else a command gave it, and an upload cannot remove its rows
    is_stored: bool = True


@dataclass(frozen=True)
class PlannedFile:
    """An upload with the arguments of its ingest, as values that JSON can hold."""

    copy: str
    name: str
    id: str
    is_table: bool = False
    text_field: str | None = None  # None is yet to be guessed
    id_field: str | None = None
    field_types: dict[str, FieldType] = field(default_factory=dict)
    sync: bool = False
    documents: int | None = 1  # None for a table that was not read to its end

    @property
    def upload(self) -> Upload:
        return Upload(Path(self.copy), self.name, self.id)

    def as_seen(self, seen: FilePreview) -> "PlannedFile":
        documents = seen.documents if seen.complete else None
        return replace(self, text_field=seen.text_field, id_field=seen.id_field, documents=documents)

    def count_documents(self) -> int:
        if self.documents is not None:
            return self.documents
        items = read_documents(self.upload, Fields(self.text_field, self.id_field))
        return sum(isinstance(item, Record) for item in items)


@dataclass(frozen=True)
class Arrival:
    """An upload, and how it would be read."""

    upload: Upload
    number: int
    may_be_table: bool
    namesake: Namesake | None
    seen: FilePreview | None = None  # of many files, only the first are looked at
    date: str = _NO_DATE
    order: str = ""
    dropped_id: str | None = None  # a column that was guessed, but whose ids the collection has for other texts

    @property
    def name(self) -> str:
        return self.upload.name

    @property
    def can_replace(self) -> bool:
        return self.may_be_table and self.namesake is not None and self.namesake.is_upload

    @property
    def is_table(self) -> bool:
        return self.seen is not None and self.seen.is_table

    @property
    def needs_order(self) -> bool:
        return self.seen is not None and self.date in self.seen.ambiguous_dates

    @property
    def overwrites_nothing(self) -> bool:
        is_stored = self.namesake is not None and self.namesake.is_stored
        return is_stored and self.seen is not None and self.seen.complete and not self.seen.taken_ids

    def planned(self, name: str, sync: bool) -> PlannedFile:
        id = "/".join(name.split("/")[-len(self.upload.id.split("/")) :])
        file = PlannedFile(str(self.upload.copy), name, id, self.may_be_table and not self.seen, sync=sync)
        if not (seen := self.seen) or not seen.is_table:
            return file
        file = replace(file.as_seen(seen), is_table=True, field_types=self._types(seen))
        may_clash = seen.taken_ids or (self.namesake and not self.namesake.is_stored)
        return replace(file, id_field=NO_ID) if may_clash and name.casefold() != self.name.casefold() else file

    def _types(self, seen: FilePreview) -> dict[str, FieldType]:
        if self.date == _NO_DATE:
            return dict.fromkeys(seen.date_fields, "text")
        types: dict[str, FieldType] = {self.date: "auto" if self.date in seen.date_fields else "date"}
        if self.order in _ORDERS:
            types |= {name: _ORDERS[self.order] for name in seen.ambiguous_dates if name in (*types, *seen.date_fields)}
        return types


def upload_name(given: str) -> str | None:
    """The path that a browser sent, tidied. None for what a walk of its folder would pass over.

    It is only ever a name: nothing is read or written at it.
    """
    printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", given)))
    steps = [step for step in printable.split("/") if step not in ("", ".", "..")] or ["file"]
    return "/".join(steps) if all(is_visible(PurePosixPath(step)) for step in steps[1:]) else None


def as_uploads(names: Mapping[Path, str]) -> list[Upload]:
    """Copies with their names, in the order and with the ids that `ingest` gives to the folder that holds them all."""
    tops = {name.partition("/")[0] + "/" for name in names.values()}
    top = tops.pop() if len(tops) == 1 else ""
    uploads = (Upload(copy, name, name.removeprefix(top)) for copy, name in names.items())
    return sorted(uploads, key=lambda upload: upload.name.split("/"))


def find_namesakes(
    uploads: Sequence[Upload], sources: Iterable[SourceSummary], awaited: Iterable[str]
) -> dict[str, Namesake]:
    """What an upload may be a version of, by name. A command's file goes by as much of its path as the uploads have."""
    depths = {len(upload.name.split("/")) for upload in uploads}
    files, earlier = [], []
    for each in sources:
        if each.source.startswith(UPLOAD_PREFIX):
            earlier.append(Namesake(each.source.removeprefix(UPLOAD_PREFIX), is_upload=True))
        else:
            files += [Namesake("/".join(PurePath(each.source).parts[-depth:]), is_upload=False) for depth in depths]
    coming = [Namesake(name, is_upload=True, is_stored=False) for name in awaited]
    return {each.name: each for each in (*files, *earlier, *coming)}


def look_at(
    uploads: Sequence[Upload],
    namesakes: Mapping[str, Namesake],
    chosen: Callable[[int], Choices],
    preview: Callable[..., FilePreview],
) -> list[Arrival]:
    """`chosen` takes an upload's position, and `preview` is the store's, for the collection."""
    own = {upload.name for upload in uploads}
    in_other_case = {name.casefold(): each for name, each in namesakes.items() if name not in own}
    files, room = [], {True: _TABLES_PREVIEWED, False: _OTHERS_PREVIEWED}
    for number, upload in enumerate(uploads):
        namesake = namesakes.get(upload.name) or in_other_case.pop(upload.name.casefold(), None)
        file = Arrival(upload, number, _may_be_table(upload.name), namesake)
        room[file.may_be_table] -= 1
        files.append(_previewed(file, chosen(number), preview) if room[file.may_be_table] >= 0 else file)
    return files


def plan_files(files: Sequence[Arrival], namesakes: Iterable[str], again: str) -> list[PlannedFile]:
    """`again` says what a file with a namesake is: `more` of it, a `newer` version, or a `different` file."""
    taken, planned = {*namesakes, *(file.name for file in files)}, []
    for file in files:
        name = file.name
        if file.namesake:
            name = free_name(name, taken) if again == "different" else file.namesake.name
        taken.add(name)
        planned.append(file.planned(name, sync=file.can_replace and again == "newer"))
    return planned


def free_name(name: str, taken: Container[str]) -> str:
    """`notes (2).txt` if `notes.txt` is taken."""
    (stem, extension), number = split_extension(name), 1
    while name in taken:
        number += 1
        name = f"{stem} ({number}){extension}"
    return name


def split_extension(name: str) -> tuple[str, str]:
    stem = _EXTENSION.sub("", name, count=1)
    return stem, name[len(stem) :]


def _previewed(file: Arrival, chosen: Choices, preview: Callable[..., FilePreview]) -> Arrival:
    id = "" if chosen.id == chosen.text else chosen.id
    seen = preview(file.upload, text_field=chosen.text or None, id_field=id or None)
    if seen.is_table and not (id or file.namesake) and 2 * seen.taken_ids > seen.documents:
        file = replace(file, dropped_id=seen.id_field)
        seen = preview(file.upload, text_field=chosen.text or None, id_field=NO_ID)
    return replace(file, seen=seen, date=chosen.date or next(iter(seen.date_fields), _NO_DATE), order=chosen.order)


def _may_be_table(name: str) -> bool:
    try:
        return format_from_name(name) in (None, *ROW_FORMATS)
    except SemgraphError:
        return False
