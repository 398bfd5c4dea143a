"""How much input is accepted, and the error for input that is not."""

from collections.abc import Sequence

from semgraph.errors import SemgraphError

MAX_TEXT_CHARS = 12_000_000  # about two million words
MAX_RECORD_CHARS = 50_000_000  # a row or JSON object as written, with its escapes and other fields
MAX_RECORD_VALUES = 5_000_000  # its separators and brackets, since each may become an object in memory
MAX_MARKUP_BYTES = 200_000_000  # an HTML file, or the XML in a DOCX file
MAX_XML_TAGS = 5_000_000  # in an HTML or DOCX file
MAX_FILE_BYTES = 1_000_000_000  # a PDF, DOCX or xlsx file, unpacked
MAX_EXPANSION = 500  # unpacked bytes per packed byte...
FREE_EXPANSION_BYTES = 10_000_000  # ...once this much has been unpacked
MAX_JSON_DEPTH = 100
MAX_HTML_DEPTH = 5_000  # old pages leave thousands of tags open
MAX_NAME_CHARS = 1_000  # an id, label or field name: at four bytes each, half of Neo4j's largest index key
MAX_BAD_START = 1_000  # bad records, with no good one, after which a file is given up
MAX_PDF_SECONDS = 300
MAX_PDF_MEMORY_BYTES = 2_000_000_000

TOO_LONG = f"The record is over the limit of {MAX_RECORD_CHARS:,} characters. Split it into parts."
NO_ROWS = "It has no rows below its header. Export it again with the rows, or remove it."
EMPTY = "It is empty, as a failed export would be. Export it again, or remove it."


class Unreadable(SemgraphError):
    """A file or record that has to be skipped. The message gives cause and cure, but not the place."""

    read_error = True


class NoDocument(Unreadable):
    """Something that cannot have hidden a document, such as an image or a row of totals."""

    read_error = False


class NoTextColumn(Unreadable):
    """A table that lacks the text's column. `columns` are those that it seems to have."""

    def __init__(self, message: str, columns: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.columns = columns


def check_text_size(chars: int) -> None:
    if chars > MAX_TEXT_CHARS:
        raise Unreadable(f"The text is over the limit of {MAX_TEXT_CHARS:,} characters. Split it into parts.")


def check_record_size(written: str) -> None:
    if len(written) > MAX_RECORD_CHARS:
        raise Unreadable(TOO_LONG)
    if len(written) > MAX_RECORD_VALUES and sum(map(written.count, ",;\t|[{")) > MAX_RECORD_VALUES:
        raise Unreadable(f"The record is over the limit of {MAX_RECORD_VALUES:,} values. Split it into parts.")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"The content is over the limit of {limit // 10**6:,} MB. Split it into smaller files.")


def check_elements(markup: bytes) -> None:
    """Markup becomes a tree in memory, which grows with its tags."""
    if markup.count(b"<") - markup.count(b"</") > MAX_XML_TAGS:
        raise Unreadable(f"It is over the limit of {MAX_XML_TAGS:,} elements. Split it, or save it as text.")


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION_BYTES, packed * MAX_EXPANSION):
        raise Unreadable(
            f"It unpacks to over {MAX_EXPANSION} times its size, which is the limit. "
            "If you trust it, unpack it or export its text, and give that."
        )
