"""Files, folders, standard input and dicts, read as a stream of records."""

from .inputs import read_documents
from .roles import Fields

__all__ = ["Fields", "read_documents"]
