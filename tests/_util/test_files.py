import signal
import subprocess

import pytest

from semgraph._util.child_python import child_python
from semgraph._util.files import atomic_write

WRITER = """
import pathlib, sys
from semgraph._util.files import new_file
with new_file(sys.argv[1], overwrite=True) as draft:
    draft.write_text("half")
    print(draft, flush=True)
    input()
"""


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_draft_is_closed_to_others_and_goes_with_a_signal(tmp_path, number):
    (out := tmp_path / "out.csv").write_text("old")
    default_hang_up = f"import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL){WRITER}"  # `nohup` ignores it
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(**child_python("-c", default_hang_up, str(out)), **pipes) as writer:
        draft = tmp_path / writer.stdout.readline().strip()
        assert (draft.read_text(), mode(draft.parent)) == ("half", 0o700)
        writer.send_signal(number)
        assert writer.wait() == 128 + number
    assert (list(tmp_path.iterdir()), out.read_text()) == ([out], "old")


def test_a_failed_write_leaves_nothing_and_the_signals_as_they_were(tmp_path):
    before = signal.getsignal(signal.SIGTERM)
    with pytest.raises(KeyError), atomic_write(tmp_path / "out") as draft:
        draft.write_text("half")
        raise KeyError
    assert (list(tmp_path.iterdir()), signal.getsignal(signal.SIGTERM)) == ([], before)


@pytest.mark.parametrize(("private", "expected"), [(False, 0o640), (True, 0o600)])
def test_a_replaced_file_keeps_its_permissions_unless_it_is_private(tmp_path, private, expected):
    (out := tmp_path / "out").touch()
    out.chmod(0o640)
    with atomic_write(out, private=private) as draft:
        draft.write_text("new")
    assert (out.read_text(), mode(out)) == ("new", expected)
