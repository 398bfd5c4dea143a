"""Copies and moves of a store's folder. No server starts."""

import shutil
import zipfile

import pytest

from semgraph.errors import SemgraphError
from semgraph.server import LocalServer, backups
from semgraph.server.folder import StoreFolder


def facts(path):
    """A folder's id, password and ports, once a command has used it."""
    LocalServer(path).stop()
    store = StoreFolder(path)
    return [file.read_text() if file.exists() else None for file in (store.marker, store.password, store.ports)]


def back_up(path, file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.write(StoreFolder(path).marker, "semgraph-store")
        archive.writestr("neo4j.dump", "the graph")
    return file


@pytest.fixture
def folder(tmp_path):
    """As format 1 left it."""
    store = StoreFolder(tmp_path / "a")
    store.create()
    store.data.mkdir()
    store.ports.parent.mkdir()
    store.ports.write_text("{}")
    store.password.write_text("secret")
    return store.path


def test_a_move_keeps_what_a_copy_loses(folder, tmp_path):
    original = facts(folder)
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert facts(folder.rename(tmp_path / "moved")) == original
    id, password, ports = facts(copy)
    assert (id != original[0], password, ports) == (True, None, None)
    assert facts(copy)[0] == id


def test_a_store_that_was_moved_aside_for_its_copy_is_the_one_to_change(folder, tmp_path):
    original = facts(folder)
    aside = folder.rename(tmp_path / "aside")
    shutil.copytree(aside, folder)
    assert facts(folder) == original
    assert facts(aside)[0] != original[0]


@pytest.mark.parametrize("used_before_the_copy", [True, False])
def test_a_store_and_its_copy_never_replace_each_others_backups(folder, tmp_path, used_before_the_copy):
    if used_before_the_copy:
        facts(folder)
    copy = shutil.copytree(folder, tmp_path / "b")
    facts(copy)
    with pytest.raises(SemgraphError, match="not a backup of this store"):
        LocalServer(folder).backup(back_up(copy, tmp_path / "b.backup"))


def test_a_copy_that_was_never_used_does_not_replace_the_originals_backup(folder, tmp_path):
    facts(folder)
    copy = shutil.copytree(folder, tmp_path / "b")
    with pytest.raises(SemgraphError, match="not a backup of this store"):
        LocalServer(copy).backup(back_up(folder, tmp_path / "a.backup"))


def test_a_store_of_format_1_keeps_its_password_its_ports_and_its_backups(folder, tmp_path):
    file = back_up(folder, tmp_path / "weekly.backup")
    assert facts(folder)[1:] == ["secret", "{}"]
    backups.refuse_as_target(StoreFolder(folder), file)
