"""The limits on the layout that import-linter does not check."""

from pathlib import Path

import semgraph

PACKAGE = Path(semgraph.__file__).parent


def test_no_folder_is_crowded():
    folders = [PACKAGE, *(path for part in PACKAGE.iterdir() if part.is_dir() for path in (part, *part.rglob("*/")))]
    sizes = {folder: len(list(folder.glob("*.py"))) for folder in folders}
    assert 0 < sizes[PACKAGE] <= 10
    assert [folder for folder, size in sizes.items() if size > 16] == []
