"""Which store a folder is. A moved folder stays the same store, and a copy becomes another."""

import os

from semgraph.server.folder import StoreFolder, read_record, write_record


def settle_identity(store: StoreFolder) -> None:
    """Give a copy an id, ports and a password of its own, and record where the store lies. Hold the store's lock."""
    recorded = read_record(store.home)
    here = {"path": str(store.path), "inode": store.path.stat().st_ino}
    if here.items() <= recorded.items():
        return
    if not recorded:
        # Format 1 kept no such record, so copies may share this id. It still names the backups written until now.
        recorded = {"former_id": store.marker.read_text()}
        _renew_id(store)
    elif _is_copy(store, recorded["path"], recorded["inode"]):
        recorded = {}
        store.password.unlink(missing_ok=True)
        store.ports.unlink(missing_ok=True)
        _renew_id(store)
    write_record(store.home, recorded | here)


def known_ids(store: StoreFolder) -> set[str]:
    """The ids that this store's backups may carry."""
    id = store.marker.read_text()
    return {id, read_record(store.home).get("former_id", id)}


def _is_copy(store: StoreFolder, path: str, inode: int) -> bool:
    """A rename keeps the inode. A new inode at the old path is no sign, since some file systems make them up."""
    if store.is_at(path):
        return False
    if inode != store.path.stat().st_ino:
        return True
    successor = StoreFolder(path)
    return successor.is_store() and successor.marker.read_bytes() == store.marker.read_bytes()


def _renew_id(store: StoreFolder) -> None:
    store.marker.write_text(os.urandom(16).hex())  # in place, since the supervisor knows the folder by this file
