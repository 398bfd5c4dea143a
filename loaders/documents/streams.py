"""From blocks of bytes to blocks of text and lines, in bounded memory."""

import codecs
import io
import itertools
import math
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from .limits import MAX_RECORD_CHARS, Unreadable, check_size

BLOCK_BYTES = 1 << 20
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
NOT_TEXT = "It is binary, or not in UTF-8, UTF-16 with a byte-order mark or Windows-1252. Save it as UTF-8 text."
SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("\0+|[\x01-\x08\x0e-\x1a]")  # common in binary files, and rare in text
# Accented letters, punctuation and emoji. Windows-1252 would show them as "Ã©" or "â€™".
_UTF8_CHARACTER = re.compile(
    rb"[\xc2-\xc5][\x80-\xbf]|(?:\xe2[\x80-\x9e]|\xef[\xbb\xbf]|\xf0\x9f[\x80-\xbf])[\x80-\xbf]"
    rb"|(?:[\xce-\xd1][\x80-\xbf]|[\xe3-\xed][\x80-\xbf]{2}){2}"
)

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
    encoding, line = "ascii", 1
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    for number, (piece, is_last) in enumerate(_whole_characters(blocks)):
        if encoding == "ascii":  # which any later piece may still change
            encoding = _encoding(piece, line)
            decoder = codecs.getincrementaldecoder(encoding)("surrogateescape")
        elif encoding == "cp1252":
            _check_unmixed(piece, line)
        try:
            text = line_ends.decode(decoder.decode(piece, final=is_last))
        except UnicodeError as error:
            raise NotText(NOT_TEXT) from error
        if number == 0:
            text = text.removeprefix("\ufeff")
            if text.startswith("\0") or len(_CONTROL.findall(text)) > 2 + len(text) // 20:
                raise NotText(NOT_TEXT)
        line += text.count("\n")
        yield text
    yield line_ends.decode("", final=True)


def _whole_characters(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
    """The blocks, cut again after two ASCII bytes at an even offset, which end a character in every encoding."""
    rest = b""
    for block in blocks:
        data = rest + block
        ends = range(len(data) & ~1, 0, -2) if len(block) == BLOCK_BYTES else ()
        end = next((end for end in ends if data[end - 2 : end].isascii()), len(data))
        rest = data[end:]
        yield data[:end], False
    yield rest, True


def _encoding(piece: bytes, line: int) -> str:
    from charset_normalizer import from_bytes

    # The smallest sample and no threshold leave the choice to what decodes. Judged by how tidy it looks,
    # "£5" in UTF-8 can lose to Windows-1252, and a Windows-1252 file with a table in it is rejected.
    match = from_bytes(
        piece, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or match.encoding == "cp1252":
        _check_unmixed(piece, line)
    if match is None:
        raise NotText(NOT_TEXT)
    return match.encoding


def _check_unmixed(piece: bytes, line: int) -> None:
    """Refuse what is partly UTF-8, since reading it as Windows-1252 would garble that part."""
    if b"\0" not in piece and (utf8 := _UTF8_CHARACTER.search(piece)):
        odd = next((n for n, text in enumerate(piece.splitlines()) if "\ufffd" in text.decode(errors="replace")), None)
        where = "an earlier line" if odd is None else f"line {line + odd}"
        raise Unreadable(
            f"It mixes encodings: {where} has a character that is not in UTF-8, though there is UTF-8 in line "
            f"{line + len(piece[: utf8.end()].splitlines()) - 1}. Retype that character, and save the file as UTF-8."
        )


def check_decoded(text: str) -> str:
    if not text.isascii() and SURROGATE.search(text):
        raise Unreadable("It has bytes that do not fit the encoding of the text before it. Save the file as UTF-8.")
    return text


def whole_text(blocks: Iterable[bytes], check_length: Callable[[int], None]) -> str:
    text = ""
    for block in text_blocks(blocks):
        text += block
        check_length(len(text))
    if not text.isascii() and (odd := SURROGATE.search(text)):
        line = text.count("\n", 0, odd.start()) + 1
        raise Unreadable(f"It mixes encodings: line {line} does not fit the text before it. Save the file as UTF-8.")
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
