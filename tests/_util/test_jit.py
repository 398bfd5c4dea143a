import subprocess

from semgraph._util.child_python import child_python

INNER = "from semgraph._util.jit import kernel\nBASE = {}\n@kernel()\ndef step():\n    return {}\n"
OUTER = """
from inner import BASE, kernel, step
@kernel()
def total():
    return BASE + step()
"""
REPORT = """
import importlib, pathlib, sys
for source in sys.argv[1:]:
    pathlib.Path("inner.py").write_text(source)
    for name in "inner", "outer":
        sys.modules.pop(name, None)
    importlib.invalidate_caches()
    total = importlib.import_module("outer").total
    print(total(), "loaded" if total.stats.cache_hits else "compiled")
"""


def totals(folder, monkeypatch, cache, *inner_sources):
    """Import and call `total` afresh for each source of the file that it depends on."""
    folder.mkdir()
    (folder / "outer.py").write_text(OUTER)
    monkeypatch.syspath_prepend(folder)
    child = child_python("-B", "-c", REPORT, *inner_sources, SEMGRAPH_CACHE=str(cache))
    lines = subprocess.check_output(**child, cwd=folder, text=True).splitlines()
    assert {file.name for file in folder.iterdir()} == {"inner.py", "outer.py"}
    return lines


def test_a_kernel_is_compiled_again_only_when_what_it_uses_has_changed(tmp_path, monkeypatch):
    sources = [INNER.format(*numbers) for numbers in [(10, 1), (10, 1), (10, 2), (20, 2), (10, 1)]]
    found = totals(tmp_path / "source", monkeypatch, tmp_path / "cache", *sources)
    assert found == ["11 compiled", "11 loaded", "12 compiled", "22 compiled", "11 loaded"]


def test_kernels_run_where_nothing_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "cache").write_text("a file")
    assert totals(tmp_path / "source", monkeypatch, tmp_path / "cache", INNER.format(1, 2)) == ["3 compiled"]
