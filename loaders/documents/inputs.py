"""The walk over the inputs: dicts, standard input, files and folders."""

import os
import stat
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from semgraph.errors import UsageError
from semgraph.records import PYTHON_SOURCE, STDIN_SOURCE, Record, Skipped

from .fields import Fields
from .formats import ROW_FORMATS, format_from_content, format_from_name, read_rows, read_text
from .limits import NoDocument, Unreadable
from .rows import RowReader
from .streams import NotText, byte_blocks, peek
from .values import as_name, check_name, valid_unicode

Input = str | os.PathLike[str] | Mapping[str, Any]

STORE_MARKER = "semgraph-store"
_CLUTTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}


def read_documents(inputs: Input | Iterable[Input], fields: Fields = Fields()) -> Iterator[Record | Skipped]:  # noqa: B008
    """Read paths ("-" is standard input) and dicts, in order. Bad input yields a `Skipped`, and the rest is read."""
    files = _FileReader(fields)
    dicts = RowReader(PYTHON_SOURCE, fields)
    for number, item in enumerate(as_inputs(inputs), 1):
        if isinstance(item, str | os.PathLike):
            yield from files.read(item)
        else:
            yield dicts.read(item, f"{PYTHON_SOURCE}, item {number}")
    yield from dicts.unseen_fields(PYTHON_SOURCE)


def as_inputs(inputs: Input | Iterable[Input]) -> Iterable[Input]:
    """One input or several, as several."""
    if hasattr(inputs, "columns"):
        raise UsageError('Give the rows of a data frame as dicts, such as `frame.to_dict("records")`.')
    return [inputs] if isinstance(inputs, str | os.PathLike | Mapping) else inputs


class _FileReader:
    """Reads each file and folder once, by however many routes it is reached."""

    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.seen: set[str] = set()

    def read(self, given: str | os.PathLike[str]) -> Iterator[Record | Skipped]:
        if given == "-":
            if self._is_new(STDIN_SOURCE):
                yield from _reported(STDIN_SOURCE, self._stream(sys.stdin.buffer, STDIN_SOURCE, self.fields.format))
        elif given == "":
            yield Skipped('""', "The path is empty. Give a file or a folder.")
        else:
            path = Path(os.path.expanduser(given))  # noqa: PTH111 - Path's own raises on "~$report.docx"
            yield from _reported(_printable(path), self._given(path))

    def _given(self, path: Path) -> Iterator[Record | Skipped]:
        if "\0" in str(path):
            raise FileNotFoundError
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            yield from self._folder(path)
        elif stat.S_ISREG(mode):
            yield from self._file(path, path.name, self.fields.format)
        else:  # a pipe, as from `<(command)`, has no lasting path
            with path.open("rb") as pipe:
                yield from self._stream(pipe, _printable(path), self.fields.format)

    def _folder(self, root: Path) -> Iterator[Record | Skipped]:
        """Depth first, in order of name. Links come last, so that a file's id is its own path, not a link's."""
        pending = [root]
        links: list[Path] = []
        while pending or links:
            if not pending:
                pending, links = links[::-1], []
            path = pending.pop()
            yield from _reported(_printable(path), self._entry(path, root, pending, links))

    def _entry(self, path: Path, root: Path, pending: list[Path], links: list[Path]) -> Iterator[Record | Skipped]:
        mode = path.stat().st_mode
        if stat.S_ISREG(mode):
            yield from self._file(path, path.relative_to(root).as_posix(), None)
        elif not stat.S_ISDIR(mode):
            raise NoDocument("It is a pipe, socket or device, not a file.")
        elif _is_store(path):
            if path == root:
                raise Unreadable("It is a semgraph store, not a folder of documents. Give it as --store.")
        elif not (path != root and root.resolve().is_relative_to(path.resolve())) and self._is_new(str(path.resolve())):
            entries = sorted(filter(_is_visible, path.iterdir()), key=lambda entry: _nfc(entry.name))
            links += [entry for entry in entries if entry.is_symlink()]
            pending += [entry for entry in reversed(entries) if not entry.is_symlink()]

    def _file(self, path: Path, name: str, format: str | None) -> Iterator[Record | Skipped]:
        format = format or format_from_name(path.name)
        source = _printable(path.resolve())
        if not self._is_new(source):
            return
        folder = Path(os.path.abspath(path)).parent.name  # noqa: PTH100 - a link is filed where the link is
        label = _nfc(folder) or None if self.fields.label_from_folder else None
        with path.open("rb") as file:
            start, blocks = peek(byte_blocks(file), b"")
            try:
                format = format or format_from_content(start, self.fields, "txt")
            except NotText as error:
                raise NoDocument(str(error)) from error
            if format in ROW_FORMATS:
                rows = read_rows(blocks, format, self.fields)
                yield from RowReader(source, self.fields, label).read_all(rows, _printable(path))
            else:
                check_name("id", _nfc(name))
                text, title = read_text(blocks, format)
                yield Record(_nfc(name), valid_unicode(text), source, as_name(title), label, whole_file=True)

    def _stream(self, file: IO[bytes], where: str, format: str | None) -> Iterator[Record | Skipped]:
        start, blocks = peek(byte_blocks(file), b"")
        if not start:
            raise Unreadable("Nothing came in. Check the command that feeds it.")
        format = format or format_from_content(start, self.fields, "csv" if self.fields.text else "txt")
        if format in ROW_FORMATS:
            yield from RowReader(STDIN_SOURCE, self.fields).read_all(read_rows(blocks, format, self.fields), where)
        else:
            text, title = read_text(blocks, format)
            yield RowReader(STDIN_SOURCE, Fields()).read({"text": text, "title": title}, where)

    def _is_new(self, source: str) -> bool:
        new = source not in self.seen
        self.seen.add(source)
        return new


def _reported(where: str, items: Iterator[Record | Skipped]) -> Iterator[Record | Skipped]:
    """The items, and then the fault that cut them short, if any."""
    try:
        yield from items
    except Unreadable as error:
        yield Skipped(where, str(error), error.read_error)
    except (FileNotFoundError, NotADirectoryError):
        yield Skipped(where, "There is no such file or folder. Check the path.")
    except OSError as error:
        yield Skipped(where, f"It could not be read: {error.strerror or error}. Check the path and its permissions.")


def _is_visible(entry: Path) -> bool:
    """Not hidden, not the lock file of an open Office document, and not left by a file manager."""
    return not entry.name.startswith((".", "~$")) and entry.name.lower() not in _CLUTTER


def _is_store(folder: Path) -> bool:
    return (folder / STORE_MARKER).is_file()


def _printable(path: str | Path) -> str:
    """A path as valid Unicode in any locale. Bytes that are not UTF-8 are escaped, so names stay distinct."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")


def _nfc(path: str) -> str:
    return unicodedata.normalize("NFC", _printable(path))
