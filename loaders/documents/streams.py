"""From blocks of bytes to blocks of text and lines, in bounded memory."""

import codecs
import io
import itertools
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from .limits import MAX_RECORD_CHARS, Unreadable, check_size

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
