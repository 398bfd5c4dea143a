"""Packed content: gzip and bzip2 as blocks, and the zip archives that Office files are."""

import bz2
import contextlib
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from .limits import MAX_FILE_BYTES, Unreadable, check_expansion, check_size
from .streams import BLOCK_BYTES, peek

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_STRICT_NAMESPACE = re.compile(rb'="http://purl\.oclc\.org/ooxml/(\w+)/')


def byte_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """The content decides whether it is packed, not the name. All blocks but the last are full."""
    first, blocks = peek(iter(lambda: file.read(BLOCK_BYTES), b""), b"")
    packed = _BlockFile(blocks)
    if re.match(rb"BZh[1-9]1AY&SY", first):
        return _in_blocks(_bunzip(packed), packed, "bzip2")
    return _in_blocks(_gunzip(packed), packed, "gzip") if first.startswith(b"\x1f\x8b") else blocks


class _BlockFile:
    """Blocks as a file that counts what is read from it."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self.blocks = blocks
        self.block = io.BytesIO()
        self.count = 0

    def read(self, size: int) -> bytes:
        data = self.block.read(size)
        while len(data) < size and (block := next(self.blocks, b"")):
            self.block = io.BytesIO(block)
            data += self.block.read(size - len(data))
        self.count += len(data)
        return data


def _in_blocks(pieces: Iterator[bytes], packed: _BlockFile, format: str) -> Iterator[bytes]:
    """If the data is damaged, the whole lines before the fault still come."""
    block, unpacked = bytearray(), 0
    try:
        for piece in pieces:
            block += piece
            unpacked += len(piece)
            check_expansion(packed.count, unpacked)
            if len(block) >= BLOCK_BYTES:
                yield bytes(block[:BLOCK_BYTES])
                del block[:BLOCK_BYTES]
    except (EOFError, OSError, zlib.error) as error:
        if lines := bytes(block[: block.rfind(b"\n") + 1]):
            yield lines
        raise Unreadable(f"The {format} data is cut short or damaged. Copy or download the file again.") from error
    yield bytes(block)


def _gunzip(packed: _BlockFile) -> Iterator[bytes]:
    with gzip.GzipFile(fileobj=packed, mode="rb") as file:  # type: ignore[call-overload]
        yield from iter(lambda: file.read1(BLOCK_BYTES), b"")  # `read` would drop what precedes a fault


def _bunzip(packed: _BlockFile) -> Iterator[bytes]:
    """Not `BZ2File`, which takes a damaged stream, after the first of many, for the end of the file."""
    data = b""
    while data := data or packed.read(BLOCK_BYTES):
        stream = bz2.BZ2Decompressor()
        while not stream.eof:
            if stream.needs_input and not (data := data or packed.read(BLOCK_BYTES)):
                raise EOFError
            yield stream.decompress(data, BLOCK_BYTES)
            data = b""
        data = stream.unused_data


def office_archive(content: bytes, format: str) -> zipfile.ZipFile:
    """Refuse what is too large before unpacking it. `zipfile` never gives more than the size that is declared."""
    if content.startswith(_OLE_SIGNATURE):
        raise Unreadable(f"It is encrypted, or in an old Office format. Save a copy as .{format} with no password.")
    archive = zipfile.ZipFile(io.BytesIO(content))
    check_size(sum(member.file_size for member in archive.infolist()), MAX_FILE_BYTES)
    for member in archive.infolist():
        check_expansion(member.compress_size, member.file_size)
    return archive


def transitional(xml: bytes) -> bytes:
    """A part of a Strict Open XML file with the usual names for its namespaces, which is all that differs for us."""
    return _STRICT_NAMESPACE.sub(rb'="http://schemas.openxmlformats.org/\1/2006/', xml)


@contextlib.contextmanager
def office_faults(format: str) -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # the libraries raise whatever a damaged part happens to cause
        raise Unreadable(
            f"It is damaged, or is not a .{format} file. Open it and save it again as .{format}."
        ) from error
