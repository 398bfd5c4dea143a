"""The lines of a small text file that is no document, such as a list of corrections or of gold keys."""

from pathlib import Path

from semgraph._util.files import user_path
from semgraph.errors import SemgraphError

from .documents.limits import Unreadable
from .documents.streams import check_decoded, split_lines, text_blocks
from .documents.unpacking import byte_blocks


def read_lines(path: str | Path, content: str) -> dict[int, str]:
    """Those that are not blank, stripped, by their numbers from 1. `content` says in an error what the file holds."""
    try:
        with user_path(path).open("rb") as file:
            lines = (check_decoded(line).strip() for line in split_lines(text_blocks(byte_blocks(file))))
            return {number: line for number, line in enumerate(lines, 1) if line}
    except OSError as error:
        raise SemgraphError(f"Cannot read the {content} in {path}: {error.strerror}. Check the path.") from error
    except Unreadable as error:
        raise SemgraphError(f"Cannot read the {content} in {path}. {error}") from error
