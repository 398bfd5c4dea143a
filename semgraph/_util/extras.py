"""Libraries that only some calls need, and that may not be installed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from semgraph.errors import SemgraphError


@contextmanager
def needs(package: str, purpose: str) -> Iterator[None]:
    """Around the import of an optional `package`, named as pip takes it. If that fails, say how to install it.

    Example: `with needs("matplotlib", "A plot"): import matplotlib`
    """
    try:
        yield
    except ImportError as error:
        name, is_plain = package.partition("[")[0], not set("[>") & set(package)
        cure = f"Install it with: pip install {package}" if is_plain else f'Install it with: pip install "{package}"'
        if name == "gensim" and sys.version_info >= (3, 14):
            cure = f"It has no wheel for this Python, so use Python 3.13 or have a C compiler at hand. {cure}"
        raise SemgraphError(f"{purpose} needs {name} ({error}). {cure}") from error
