"""The walk over the inputs: dicts, data frames, standard input, files and folders."""

import os
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, TypeVar

from semgraph._util.files import path_text, user_path
from semgraph.errors import UsageError
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE, Record, Skipped, Upload

from .data_frames import frame_rows, is_frame
from .formats import ROW_FORMATS, format_from_content, format_from_name, read_rows, read_text
from .limits import NoDocument, Unreadable
from .roles import Fields
from .rows import RowReader
from .streams import NotText, peek
from .unpacking import byte_blocks
from .values import as_name, as_property, check_name, valid_unicode

Input = str | os.PathLike[str] | Mapping[str, Any]

STORE_MARKER = "semgraph-store"
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}


@dataclass(frozen=True)
class DocumentFile:
    """A file that the walk found."""

    path: Path
    where: str  # for messages
    source: str
    id: str  # if it proves to be one document
    label: str | None
    format: str | None
    fields: Fields
    size: int
    modified: int

    def is_here(self) -> bool:
        """Can this machine read the same file?"""
        return os.access(self.path, os.R_OK) and _stamp(self.path) == (self.size, self.modified)

    def read(self) -> Iterator[Record | Skipped]:
        return _reported(self.where, self._read())

    def _read(self) -> Iterator[Record | Skipped]:
        with self.path.open("rb") as file:
            start, blocks = peek(byte_blocks(file), b"")
            try:
                format = self.format or format_from_content(start, self.fields, "txt")
            except NotText as error:
                raise NoDocument(str(error)) from error
            if format in ROW_FORMATS:
                rows = read_rows(blocks, format, self.fields)
                yield from RowReader(self.source, self.fields, self.label).read_all(rows, self.where)
            else:
                check_name("id", self.id)
                text, title, left_out = read_text(blocks, format)
                yield from (Skipped(self.where, reason, read_error=False) for reason in left_out)
                yield Record(self.id, valid_unicode(text), self.source, as_name(title), self.label, whole_file=True)


Walked = DocumentFile | Record | Skipped
Item = TypeVar("Item")


def read_documents(inputs: Input | Iterable[Input], fields: Fields = Fields()) -> Iterator[Record | Skipped]:  # noqa: B008
    """Read documents, in order, as `ingest` does.

    Args:
        inputs: A file, a folder, "-" for standard input, a dict or a pandas frame, or any iterable of them.
        fields: How the input is read.

    Returns:
        A `Record` for each document, and a `Skipped` for each piece of bad input.

    Example:
        from semgraph.loaders.documents import read_documents

        print(next(read_documents("articles/")))
    """
    return read_walked(walk_inputs(inputs, fields))


def read_walked(items: Iterable[Walked]) -> Iterator[Record | Skipped]:
    for item in items:
        yield from item.read() if isinstance(item, DocumentFile) else [item]


def walk_inputs(inputs: Input | Iterable[Input], fields: Fields) -> Iterator[Walked]:
    """What `read_documents` gives, but with each file left unread, so that another machine may read it."""
    files = _Walker(fields)
    dicts = RowReader(PYTHON_SOURCE, fields)
    for number, item in enumerate(as_inputs(inputs), 1):
        if isinstance(item, str | os.PathLike):
            yield from files.read(item)
        elif is_frame(item):
            yield from _reported(PYTHON_SOURCE, _frame_records(item, dicts))
        else:
            yield dicts.read(item, f"{PYTHON_SOURCE}, item {number}")
    yield from dicts.unseen_fields(PYTHON_SOURCE)


def as_inputs(inputs: Input | Iterable[Input]) -> Iterable[Input]:
    """One input or several, as several."""
    if isinstance(inputs, str | os.PathLike | Mapping) or is_frame(inputs):
        return [inputs]
    if hasattr(inputs, "columns"):
        raise UsageError("Only pandas data frames are read. Convert this one, or give its rows as dicts.")
    return inputs


def _frame_records(frame: Any, reader: RowReader) -> Iterator[Record | Skipped]:
    for number, row in enumerate(frame_rows(frame, reader.fields), 1):
        if any(as_property(cell) is not None for cell in row.values()):
            yield reader.read(row, f"{PYTHON_SOURCE}, row {number}")


class _Walker:
    """Finds each file and folder once, by however many routes it is reached."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.seen: set[str] = set()

    def read(self, given: str | os.PathLike[str]) -> Iterator[Walked]:
        if isinstance(given, Upload):
            yield from _reported(given.name, self._upload(given))
        elif given == "-":
            if self._is_new(STDIN_SOURCE):
                yield from _reported(STDIN_SOURCE, self._stream(sys.stdin.buffer, STDIN_SOURCE, self.fields.format))
        elif given == "":
            yield Skipped('""', "The path is empty. Give a file or a folder.")
        else:
            path = user_path(given)
            yield from _reported(path_text(path), self._given(path))

    def _given(self, path: Path) -> Iterator[Walked]:
        if "\0" in str(path):
            raise FileNotFoundError
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            yield from self._folder(path)
        elif stat.S_ISREG(mode):
            yield from self._file(path, path.name, self.fields.format)
        else:  # a pipe, as from `<(command)`, has no lasting path
            with path.open("rb") as pipe:
                yield from self._stream(pipe, path_text(path), self.fields.format)

    def _folder(self, root: Path) -> Iterator[Walked]:
        """Depth first, in order of name. Links come last, so that a file's id is its own path, not a link's."""
        pending = [root]
        links: list[Path] = []
        while pending or links:
            if not pending:
                pending, links = links[::-1], []
            path = pending.pop()
            yield from _reported(path_text(path), self._entry(path, root, pending, links))

    def _entry(self, path: Path, root: Path, pending: list[Path], links: list[Path]) -> Iterator[Walked]:
        mode = path.stat().st_mode
        if path != root and path.is_symlink():
            _check_link(path, root)
        if stat.S_ISREG(mode):
            yield from self._file(path, path.relative_to(root).as_posix(), None)
        elif not stat.S_ISDIR(mode):
            raise NoDocument("It is a pipe, socket or device, not a file.")
        elif _is_store(path):
            if path == root:
                raise Unreadable("It is a semgraph store, not a folder of documents. Give it as --store.")
        elif self._is_new(str(path.resolve())):
            entries = sorted(filter(is_visible, path.iterdir()), key=lambda entry: _nfc(entry.name))
            links += [entry for entry in entries if entry.is_symlink()]
            pending += [entry for entry in reversed(entries) if not entry.is_symlink()]

    def _file(self, path: Path, name: str, format: str | None) -> Iterator[Walked]:
        format = format or format_from_name(path.name)
        if self._is_new(source := path_text(path.resolve())):
            folder = Path(os.path.abspath(path)).parent.name  # noqa: PTH100 - a link is filed where the link is
            label = _nfc(folder) or None if self.fields.label_from_folder else None
            yield DocumentFile(
                path.absolute(), path_text(path), source, _nfc(name), label, format, self.fields, *_stamp(path)
            )

    def _upload(self, file: Upload) -> Iterator[Walked]:
        label = PurePosixPath(file.name).parent.name or None if self.fields.label_from_folder else None
        format = self.fields.format or format_from_name(file.name)
        yield DocumentFile(file.copy, file.name, file.source, file.id, label, format, self.fields, *_stamp(file.copy))

    def _stream(self, file: IO[bytes], where: str, format: str | None) -> Iterator[Record | Skipped]:
        start, blocks = peek(byte_blocks(file), b"")
        if not start:
            raise Unreadable("Nothing came in. Check the command that feeds it.")
        format = format or format_from_content(start, self.fields, "csv" if self.fields.text else "txt")
        if format in ROW_FORMATS:
            yield from RowReader(STDIN_SOURCE, self.fields).read_all(read_rows(blocks, format, self.fields), where)
        else:
            text, title, left_out = read_text(blocks, format)
            yield from (Skipped(where, reason, read_error=False) for reason in left_out)
            yield RowReader(STDIN_SOURCE, Fields()).read({"text": text, "title": title}, where)

    def _is_new(self, source: str) -> bool:
        new = source not in self.seen
        self.seen.add(source)
        return new


def _reported(where: str, items: Iterator[Item]) -> Iterator[Item | Skipped]:
    """The items, and then the fault that cut them short, if any."""
    try:
        yield from items
    except Unreadable as error:
        yield Skipped(where, str(error), error.read_error)
    except (FileNotFoundError, NotADirectoryError):
        yield Skipped(where, "There is no such file or folder. Check the path.")
    except OSError as error:
        yield Skipped(where, f"It could not be read: {error.strerror or error}. Check the path and its permissions.")


def _check_link(link: Path, root: Path) -> None:
    """A link may lead only to what the walk would reach without it. Whoever made the folder chose its target."""
    target, folder = link.resolve(), root.resolve()
    cure = "To read what it leads to, give that as an input of its own."
    if not target.is_relative_to(folder):
        raise NoDocument(f"It is a link that leads out of the folder. {cure}")
    steps = [step for step in (target, *target.parents) if folder in step.parents]
    if not all(is_visible(step) and not _is_store(step) for step in steps):
        raise NoDocument(f"It is a link to something hidden, or into a store. {cure}")


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def is_visible(entry: PurePath) -> bool:
    """Not hidden, not the lock file of an open Office document, and not left by a file manager."""
    return not entry.name.startswith((".", "~$")) and entry.name.lower() not in _CLUTTER


def _is_store(folder: Path) -> bool:
    return (folder / STORE_MARKER).is_file()


def _nfc(path: str) -> str:
    return unicodedata.normalize("NFC", path_text(path))
