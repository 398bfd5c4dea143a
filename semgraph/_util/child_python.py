"""The one way to start another Python."""

import os
import subprocess
import sys
from pathlib import Path
from typing import TypedDict


class Launch(TypedDict):
    args: list[str]
    env: dict[str, str]
    creationflags: int


def child_python(*arguments: str, **variables: str) -> Launch:
    """The keywords with which `subprocess.run` or `Popen` starts `python ARGUMENTS`, with more environment variables.

    The child finds modules where this process does, and none in its working folder. It gets no database login.
    """
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    return Launch(
        args=[sys.executable, "-P", *arguments],
        env=inherited | variables | {"PYTHONPATH": _python_path()},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _python_path() -> str:
    """This process's path, less the empty entry that stands for whichever folder it is working in by now."""
    folders = [str(Path(entry).absolute()) for entry in sys.path if entry]
    home = str(Path(__file__).parents[2])
    return os.pathsep.join(folders if home in folders else [home, *folders])
