"""What a process leaves out so that its one command starts sooner. A program that imports semgraph gets none of it."""

import copy
import gc
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager
from importlib import import_module

import typer

_DATA_FRAMES = "pandas", "pyarrow"
_WITHOUT_DRIVER = {"annotate", "compare", "evaluate", "features", "stop", "train"}
_SHORT_TEXT = 500  # characters

_is_whole_process = False


def prepare(app: typer.Typer, arguments: list[str]) -> typer.Typer:
    """The app with only the command that the arguments name, since Typer reads the options of all that it has."""
    global _is_whole_process
    _is_whole_process, name = True, arguments[0] if arguments else None
    narrowed = copy.copy(app)
    narrowed.registered_groups = [group for group in app.registered_groups if group.name == name]
    narrowed.registered_commands = [
        each for each in app.registered_commands if each.callback and each.callback.__name__.replace("_", "-") == name
    ]
    if not (narrowed.registered_groups or narrowed.registered_commands):
        return app
    narrowed.callback()(lambda: None)  # or a lone command would be run without its name
    if name not in _WITHOUT_DRIVER:
        _import_without(_DATA_FRAMES, "neo4j")  # no command sends it a frame
    if name == "explain":
        gc.set_threshold(1_000_000)  # nearly all that it makes is modules, which stay
        _import_without(["scipy"], "numba.np.arraymath")  # it looks for SciPy's BLAS, which no kernel calls
    return narrowed


def kernels_for(text: str | None) -> AbstractContextManager[None]:
    """Around the work of a command that annotates this text and no other."""
    from semgraph._util.jit import interpreted

    return interpreted(_is_whole_process and text is not None and len(text) <= _SHORT_TEXT)


def _import_without(optional: Iterable[str], module: str) -> None:
    """Keep a module from importing what it can do without, which would take longer than a search."""
    hidden = [name for name in optional if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module(module)
    finally:
        for name in hidden:
            del sys.modules[name]
