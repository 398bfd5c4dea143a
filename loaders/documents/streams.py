"""From a binary file to blocks of bytes, blocks of text and lines, in bounded memory."""

import bz2
import codecs
import gzip
import io
import itertools
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any, TypeVar

from .limits import MAX_RECORD_CHARS, Unreadable, check_expansion, check_size

BLOCK_BYTES = 1 << 20
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
NOT_TEXT = "It is binary, or not in UTF-8, UTF-16 with a byte-order mark or Windows-1252. Save it as UTF-8 text."
SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("\0+|[\x01-\x08\x0e-\x1a]")  # common in binary files, and rare in text

Block = TypeVar("Block", str, bytes)


class NotText(Unreadable):
    """Bytes that are in none of the encodings."""


def peek(blocks: Iterator[Block], empty: Block) -> tuple[Block, Iterator[Block]]:
    """The first block, and all the blocks."""
    first = next(blocks, empty)
    return first, itertools.chain([first], blocks)


def byte_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """The file's content, unpacked if it is in gzip or bzip2, whatever its name."""
    first, blocks = peek(iter(lambda: file.read(BLOCK_BYTES), b""), b"")
    if re.match(rb"BZh[1-9]1AY&SY", first):
        return _bunzip(_BlockFile(blocks))
    return _gunzip(_BlockFile(blocks)) if first.startswith(b"\x1f\x8b") else blocks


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


def _gunzip(packed: _BlockFile) -> Iterator[bytes]:
    block, unpacked = bytearray(), 0
    try:
        with gzip.GzipFile(fileobj=packed, mode="rb") as file:  # type: ignore[call-overload]
            while piece := file.read1(BLOCK_BYTES - len(block)):  # `read` would drop what precedes a fault
                block += piece
                unpacked += len(piece)
                check_expansion(packed.count, unpacked)
                if len(block) == BLOCK_BYTES:
                    yield bytes(block)
                    block.clear()
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        if lines := bytes(block[: block.rfind(b"\n") + 1]):
            yield lines
        raise Unreadable("The gzip data is cut short or damaged. Copy or download the file again.") from error
    yield bytes(block)


def _bunzip(packed: _BlockFile) -> Iterator[bytes]:
    """Not `BZ2File`, which takes a damaged stream, after the first of many, for the end of the file."""
    block, unpacked, data = bytearray(), 0, b""
    try:
        while data := data or packed.read(BLOCK_BYTES):
            stream = bz2.BZ2Decompressor()
            while not stream.eof:
                if stream.needs_input and not (data := data or packed.read(BLOCK_BYTES)):
                    raise EOFError
                piece, data = stream.decompress(data, BLOCK_BYTES - len(block)), b""
                block += piece
                unpacked += len(piece)
                check_expansion(packed.count, unpacked)
                if len(block) == BLOCK_BYTES:
                    yield bytes(block)
                    block.clear()
            data = stream.unused_data
    except (EOFError, OSError) as error:
        if lines := bytes(block[: block.rfind(b"\n") + 1]):
            yield lines
        raise Unreadable("The bzip2 data is cut short or damaged. Copy or download the file again.") from error
    yield bytes(block)


def read_whole(blocks: Iterable[bytes], limit: int) -> bytes:
    content = io.BytesIO()
    for block in blocks:
        check_size(content.tell() + len(block), limit)
        content.write(block)
    return content.getvalue()


def text_blocks(blocks: Iterable[bytes]) -> Iterator[str]:
    """Decode, with "\\n" for every line end. Bytes that do not fit are left for `check_decoded` to find."""
    decoder = io.IncrementalNewlineDecoder(_Decoder(), translate=True)
    for number, block in enumerate(blocks):
        text = decoder.decode(block, final=len(block) < BLOCK_BYTES)
        if number == 0:
            text = text.removeprefix("\ufeff")
            if text.startswith("\0") or len(_CONTROL.findall(text)) > 2 + len(text) // 20:
                raise NotText(NOT_TEXT)
        yield text
    yield decoder.decode(b"", final=True)


class _Decoder(codecs.IncrementalDecoder):
    """The first piece of a file that is not plain ASCII settles its encoding, however late it comes."""

    def __init__(self) -> None:
        super().__init__()
        self.encoding = "ascii"
        self.rest = b""

    def decode(self, input: Any, final: bool = False) -> str:
        data = self.rest + input
        # Two ASCII bytes at an even offset end a character in every encoding.
        end = next((end for end in range(len(data) & ~1, 0, -2) if data[end - 2 : end].isascii()), len(data))
        self.rest = b"" if final else data[end:]
        return self._piece(data[:end], False) + (self._piece(data[end:], True) if final else "")

    def _piece(self, data: bytes, final: bool) -> str:
        if self.encoding == "ascii":
            self.encoding = _encoding(data)
            self.decoder = codecs.getincrementaldecoder(self.encoding)("surrogateescape")
        try:
            return self.decoder.decode(data, final)
        except UnicodeError as error:
            raise NotText(NOT_TEXT) from error


def _encoding(block: bytes) -> str:
    from charset_normalizer import from_bytes

    # The smallest sample and no threshold leave the choice to what decodes. Judged by how tidy it looks,
    # "£5" in UTF-8 can lose to Windows-1252, and a Windows-1252 file with a table in it is rejected.
    match = from_bytes(
        block, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise NotText(NOT_TEXT)
    return match.encoding


def check_decoded(text: str) -> str:
    if not text.isascii() and SURROGATE.search(text):
        raise Unreadable("It has bytes that do not fit the encoding of the text before it. Save the file as UTF-8.")
    return text


def split_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Lines with their ends. One that is over the limit comes cut short, but still over it."""
    start = ""
    for block in blocks:
        *whole, rest = block.split("\n")
        for line in whole:
            yield f"{start}{line}\n"
            start = ""
        if len(start) <= MAX_RECORD_CHARS:
            start += rest
    if start:
        yield start
