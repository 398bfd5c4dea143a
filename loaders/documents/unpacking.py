"""A file's content in blocks, unpacked if it is in gzip or bzip2."""

import bz2
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO

from .limits import Unreadable, check_expansion
from .streams import BLOCK_BYTES, peek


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
