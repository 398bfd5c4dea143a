"""What is refused before any server starts."""

import zipfile

import pytest

import semgraph
from semgraph.errors import SemgraphError
from semgraph.server import LocalServer
from semgraph.server.folder import StoreFolder


def contents(folder):
    return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in [folder, *folder.rglob("*")]}


@pytest.fixture
def store(tmp_path):
    store = StoreFolder(tmp_path / "store")
    store.create()
    store.data.mkdir()
    (store.data / "graph").write_text("old")
    return store


def write_zip(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path.read_bytes()


def test_asking_about_a_missing_store_creates_nothing(tmp_path):
    server = LocalServer(tmp_path / "absent")
    assert (server.exists(), server.running(), server.stop()) == (False, None, False)
    with pytest.raises(SemgraphError, match="no store"):
        server.backup(tmp_path / "backup")
    with pytest.raises(SemgraphError, match="no file"):
        server.restore(tmp_path / "backup")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "message"), [(".", "not a semgraph store"), ("notes.txt", "is a file"), ("notes.txt/store", "Could not")]
)
def test_a_path_that_holds_something_else_is_left_untouched(tmp_path, name, message):
    (tmp_path / "notes.txt").write_text("mine")
    tmp_path.chmod(0o755)
    before = contents(tmp_path)
    server = LocalServer(tmp_path / name)
    with pytest.raises(SemgraphError, match=message):
        server.start()
    assert (server.exists(), server.running(), server.stop()) == (False, None, False)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("thesis.docx", "not a backup of this store"),
        (".", "not a backup of this store"),
        ("absent/backup", "no folder"),
        ("store/backup", "inside the store"),
    ],
)
def test_backup_replaces_nothing_else(store, tmp_path, name, message):
    write_zip(tmp_path / "thesis.docx", {"word/document.xml": "mine"})
    before = contents(tmp_path)
    with pytest.raises(SemgraphError, match=message):
        LocalServer(store.path).backup(tmp_path / name)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda backup: b"",
        lambda backup: b"some text",
        lambda backup: backup[:-30],
        lambda backup: backup[30:],
        lambda backup: backup.replace(b"the graph", b"the grapH"),
        lambda backup: backup.replace(b"neo4j.dump", b"other.file"),
    ],
    ids=["empty", "text", "end-lost", "start-lost", "one-bit", "other-zip"],
)
def test_a_damaged_or_foreign_backup_changes_nothing(store, tmp_path, damage):
    file = tmp_path / "backup"
    file.write_bytes(damage(write_zip(file, {"semgraph-store": "0", "neo4j.dump": "the graph"})))
    before = contents(tmp_path)
    for folder in store.path, tmp_path / "new":
        with pytest.raises(SemgraphError, match="damaged or is not a semgraph backup"):
            LocalServer(folder).restore(file, overwrite=True)
    assert contents(tmp_path) == before


def test_a_newer_backup_changes_nothing(store, tmp_path):
    write_zip(tmp_path / "backup", {"semgraph-store": "0", "semgraph-format": "99", "neo4j.dump": "the graph"})
    before = contents(tmp_path)
    for folder in store.path, tmp_path / "new":
        with pytest.raises(SemgraphError, match=r"format 99.*Upgrade semgraph"):
            semgraph.open(folder).restore(tmp_path / "backup", overwrite=True)
    assert contents(tmp_path) == before


def test_no_read_makes_a_store_in_a_mistyped_folder(tmp_path):
    store = semgraph.open(tmp_path / "mistyped")
    reads = [lambda: store.senses("dog"), lambda: store.query("RETURN 1"), store.password, store.migrate]
    for read in *reads, lambda: store.similar(synset="dog.n.01", of="synsets"), lambda: store.drop_store(yes=True):
        with pytest.raises(SemgraphError, match="no store"):
            read()
    assert not list(tmp_path.iterdir())


def test_a_restore_that_was_killed_between_its_two_renames_keeps_the_old_data(store):
    store.data.rename(store.replaced_data)
    assert store.has_data()
    with store.locked():
        assert (store.data / "graph").read_text() == "old"
