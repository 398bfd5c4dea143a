"""The limits on the layout that import-linter does not check."""

from collections import Counter
from pathlib import Path

import semgraph

PACKAGE = Path(semgraph.__file__).parent


def test_no_folder_is_crowded():
    folders = [PACKAGE, *(path for part in PACKAGE.iterdir() if part.is_dir() for path in (part, *part.rglob("*/")))]
    sizes = {folder: len(list(folder.glob("*.py"))) for folder in folders}
    assert 0 < sizes[PACKAGE] <= 10
    assert [folder for folder, size in sizes.items() if size > 16] == []


def test_only_the_commands_share_their_modules_names():
    files = [
        *PACKAGE.glob("*.py"),
        *(file for part in PACKAGE.iterdir() if part.is_dir() for file in part.rglob("*.py")),
    ]
    mirrors = [PACKAGE / "cli" / file.name for file in (PACKAGE / "store").glob("*.py")]
    names = Counter(file.name for file in files if file not in mirrors and not file.name.startswith("__"))
    assert [name for name, count in names.items() if count > 1] == []
