import subprocess
import sys

import pytest
from waiting import wait_until

from semgraph.samples import SAMPLES


def test_train_writes_vectors_and_reports_skipped_input(offline_cli, tmp_path):
    out = tmp_path / "senses.txt"
    result = offline_cli(
        "train", "synset2vec", SAMPLES, tmp_path / "absent.csv", "--out", out, "--min-count", 3, "--json"
    )
    (report,) = result.rows()
    assert (result.returncode, report["documents"], report["skipped"]) == (1, 42, 1)
    assert out.read_text().startswith(f"{report['vocabulary']} 300\n")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without telling it")
@pytest.mark.downloads
def test_train_leaves_no_scratch_folder_when_it_is_terminated(tmp_path):
    command = [sys.executable, "-m", "semgraph", "train", "synset2vec", "-", "--out", tmp_path / "senses.bin"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as client:
        wait_until(lambda: any(tmp_path.glob("*/*")), client)
        client.terminate()
        assert client.wait(120) == 143
    assert not any(tmp_path.iterdir())
