import subprocess

from semgraph._util.child_python import child_python


def test_a_child_has_our_path_but_neither_its_working_folder_nor_the_login(tmp_path, monkeypatch):
    for folder in "added", "working":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "sample.py").write_text(f"PLACE = {folder!r}")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("NEO4J_PASSWORD", "secret")
    monkeypatch.syspath_prepend(tmp_path / "added")
    code = "import os, sample, semgraph; print(sample.PLACE, os.getenv('NEO4J_PASSWORD'), os.getenv('GIVEN'))"
    child = child_python("-S", "-c", code, GIVEN="yes")
    assert subprocess.check_output(**child, cwd=tmp_path / "working", text=True) == "added None yes\n"
