"""Files, folders, standard input and dicts, read as a stream of records."""

from .fields import Fields
from .inputs import read_documents

__all__ = ["Fields", "read_documents"]
