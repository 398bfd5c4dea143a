import pytest

from semgraph.loaders.documents import Fields, read_documents
from semgraph.records import Record, Skipped


@pytest.fixture
def read(tmp_path):
    """Write a file, read it, and give its records and what was skipped."""

    def write_and_read(name, content, **fields):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        items = list(read_documents(path, Fields(**fields)))
        return [i for i in items if isinstance(i, Record)], [i for i in items if isinstance(i, Skipped)]

    return write_and_read
