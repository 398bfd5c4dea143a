"""Where the Python processes that semgraph starts find their modules."""

import os
import sys
from pathlib import Path


def python_path() -> str:
    """This process's path, less the empty entry that stands for whichever folder it is working in by now."""
    folders = [str(Path(entry).absolute()) for entry in sys.path if entry]
    home = str(Path(__file__).parents[2])
    return os.pathsep.join(folders if home in folders else [home, *folders])
