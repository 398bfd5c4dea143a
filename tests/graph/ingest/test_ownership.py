"""Random weeks of edits, moves and ingests, against a model that knows sources by name and has no paths."""

import json
import shutil
import tempfile
import uuid
from collections import Counter, namedtuple
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from semgraph.graph.ingest.origins import Origins
from semgraph.graph.ingest.ownership import Intake, claim, plan_sync
from semgraph.loaders.documents import read_documents

ROWS = st.dictionaries(st.sampled_from("abcdef"), st.sampled_from(["A dog.", "A dog.", "A cat."]), min_size=1)
TABLES = st.sampled_from(["x.jsonl", "y.jsonl"])
INPUTS = st.sampled_from(["folder", "folder", "x.jsonl", "link", "crm", "mail", "dicts"])
MACHINES = st.sampled_from(["here", "here", "here", "there"])

# `place` counts the folder's moves, or the link's repointings.
Source = namedtuple("Source", "kind name machine place", defaults=[None, None, None])


def same(one, other):
    return one == other or (one.kind == other.kind == "link" and one.machine == other.machine)


@dataclass
class Held:
    text: str
    by: list
    taken_from: list = field(default_factory=list)


class Model:
    def __init__(self):
        self.documents = {}

    def ingest(self, given, is_folder, exists, replace, sync, yes):
        """`given` has the rows of each source."""
        self.exists, givers, refused = exists, {}, False
        for source, rows in given.items():
            for id, text in rows.items():
                is_first = id not in givers
                if (is_first or self.documents[id].text == text) and self.give(source, id, text, replace and is_first):
                    givers.setdefault(id, []).append(source)
                else:
                    refused = True
        if sync and not refused and (replace or Source("dicts") not in given):
            self.sync(given, givers, is_folder, replace, yes)

    def give(self, source, id, text, replace):
        held = self.documents.setdefault(id, Held(text, [source]))
        known = list(dict.fromkeys(source if same(source, other) else other for other in held.by))
        live = [other for other in known if self.exists(other)]
        owns = live[:1] == [source] and (replace or source.kind != "dicts")
        if replace and not owns:
            self.documents[id] = Held(text, [source], [other for other in known if other != source])
        elif owns or held.text == text:
            joins = source not in live and not (live and source.kind == "dicts")
            held.taken_from = held.taken_from if self.exists(known[0]) else known[:1]
            held.by = [source] if held.text != text else [*live, source] if joins else live
            held.text = text
        else:
            return False
        return True

    def sync(self, given, givers, is_folder, replace, yes):
        here = next(iter(given))
        taken = [
            (old, new)
            for held in self.documents.values()
            for new in given
            for old in held.taken_from
            if same(new, held.by[0])
        ]

        def folder_of(source):
            return source.place if source.kind == "table" and source.machine == here.machine and is_folder else None

        moves = Counter(folder_of(old) for old, new in taken if old.name == new.name and not same(old, new))
        left = Counter(place for held in self.documents.values() for place in set(map(folder_of, held.by)))
        folders = {here.place} | {place for place in moves if replace or moves[place] >= left[place]}

        def answers_for(source):
            if read := [new for new in given if same(new, source)]:
                return read[0]
            if folder_of(source) in folders - {None} and not self.exists(source):
                return "folder"
            succeeds = replace and source.kind != "dicts"
            return next((new for old, new in reversed(taken) if succeeds and same(old, source)), None)

        after, lost = {}, Counter()
        for id, held in self.documents.items():
            dropped = [source for source in held.by if answers_for(source) and source not in givers.get(id, ())]
            stay = [source for source in held.by if source not in dropped] or givers.get(id, [])
            if dropped and id not in givers and not any(map(self.exists, stay)):
                lost[answers_for(dropped[0])] += 1
            else:
                after[id] = Held(held.text, stay, [old for old in held.taken_from if not answers_for(old)])
        kept = {source: len(rows) for source, rows in given.items()} | {"folder": sum(map(len, given.values()))}
        if yes or not any(count >= 3 and count > kept[source] for source, count in lost.items()):
            self.documents = after


class InMemory:
    """The rule on real files, with a dict for a store."""

    def __init__(self):
        self.texts, self.holdings = {}, {}

    def ingest(self, inputs, machine, source, replace, sync, yes):
        origins, givers, refused = Origins(machine, source), {}, False
        for record in origins.named(read_documents(origins.noting(inputs))):
            id, holder = record.id, origins.holder(record.source)
            alike, is_first = self.texts.get(id) == record.text, id not in givers
            options = {"alike": alike, "replace": replace and is_first, "is_gone": origins.is_gone}
            if (is_first or alike) and (holding := claim(self.holdings.get(id), holder, **options)):
                self.texts[id], self.holdings[id], givers[id] = record.text, holding, (*givers.get(id, ()), holder)
            else:
                refused = True
        sources = Counter(
            holder for holders in givers.values() for holder in holders if replace or not holder.is_unnamed
        )
        plan = plan_sync(self.holdings, Intake(sources, origins.folders, givers, replace), origins.is_gone)
        if sync and not refused and (yes or not plan.large_losses):
            self.holdings |= plan.holdings
            for id in plan.absent:
                del self.texts[id], self.holdings[id]
        return self.texts


class OnNeo4j:
    def __init__(self, store, monkeypatch):
        self.store, self.monkeypatch, self.collection = store, monkeypatch, f"{store.collection}-{uuid.uuid4().hex}"

    def ingest(self, inputs, machine, **options):
        self.monkeypatch.setattr("socket.gethostname", lambda: machine)
        self.store.ingest(inputs, collection=self.collection, method="first", **options)
        rows = self.store.query("MATCH (d:TaggedDocument {collection: $c}) RETURN d.id, d.text", {"c": self.collection})
        return dict(row.values() for row in rows)


def as_dicts(rows):
    return [{"id": id, "text": text} for id, text in rows.items()]


def test_naming_one_feed_spares_the_dicts_of_other_calls():
    system = InMemory()
    for ids in ("ab", "c"):
        system.ingest(as_dicts(dict.fromkeys(ids, "A dog.")), "here", None, replace=False, sync=False, yes=False)
    stored = system.ingest(as_dicts(dict.fromkeys("ab", "A cat.")), "here", "crm", replace=True, sync=True, yes=False)
    assert stored == {"a": "A cat.", "b": "A cat.", "c": "A dog."}


class Weeks(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.system, self.model, self.root = system, Model(), Path(tempfile.mkdtemp())
        self.moves, self.repointings, self.tables = 0, 0, {}
        self.folder.mkdir()
        self.write_table("x.jsonl", dict.fromkeys("abcd", "A dog."))
        self.write_table("y.jsonl", dict.fromkeys("de", "A dog."))
        self.repoint_link({"f": "A dog."})
        self.weekly_run(replace=False)

    def teardown(self):
        shutil.rmtree(self.root)

    @property
    def folder(self):
        return self.root / f"folder-{self.moves}"

    @rule(name=TABLES, rows=ROWS)
    def write_table(self, name, rows):
        self.tables[name] = rows
        (self.folder / name).write_text("\n".join(map(json.dumps, as_dicts(rows))))

    @precondition(lambda self: "y.jsonl" in self.tables)
    @rule()
    def delete_table(self):
        del self.tables["y.jsonl"]
        (self.folder / "y.jsonl").unlink()

    @rule(tidy_up=st.booleans())
    def move_folder(self, tidy_up):
        if tidy_up and "y.jsonl" in self.tables:
            self.delete_table()
        old, self.moves = self.folder, self.moves + 1
        old.rename(self.folder)

    @rule(rows=ROWS)
    def repoint_link(self, rows):
        self.repointings, self.linked = self.repointings + 1, rows
        target, link = self.root / f"export-{self.repointings}.jsonl", self.root / "latest.jsonl"
        target.write_text("\n".join(map(json.dumps, as_dicts(rows))))
        link.unlink(missing_ok=True)
        link.symlink_to(target)

    @rule(
        runs=st.lists(
            st.tuples(INPUTS, MACHINES, ROWS, st.booleans(), st.booleans(), st.booleans()), min_size=1, max_size=3
        )
    )
    def ingest(self, runs):
        for run in runs:
            self.ingest_once(*run)

    @rule(replace=st.booleans())
    def weekly_run(self, replace):
        self.ingest_once("folder", "here", {}, replace, count_only=False, yes=False)

    def ingest_once(self, what, machine, rows, replace, count_only, yes):
        tables = {Source("table", name, machine, self.moves): self.tables[name] for name in sorted(self.tables)}
        inputs, feed, given = {
            "folder": (self.folder, None, tables),
            "x.jsonl": (self.folder / "x.jsonl", None, dict([*tables.items()][:1])),
            "link": (self.root / "latest.jsonl", None, {Source("link", None, machine, self.repointings): self.linked}),
            "dicts": (as_dicts(rows), None, {Source("dicts"): rows}),
        }.get(what, (as_dicts(rows), what, {Source("feed", what): rows}))

        def exists(source):
            if source.machine != machine:
                return True
            if source.kind == "link":
                return source.place == self.repointings
            return source.place == self.moves and source.name in self.tables

        options = {"replace": replace, "sync": not count_only, "yes": yes}
        self.model.ingest(given, what == "folder", exists, **options)
        stored = self.system.ingest(inputs, machine=machine, source=feed, **options)
        assert stored == {id: held.text for id, held in self.model.documents.items()}


def test_the_rule_keeps_what_the_model_keeps():
    run_state_machine_as_test(lambda: Weeks(InMemory()), settings=settings(max_examples=250, stateful_step_count=25))


def test_a_store_keeps_what_the_model_keeps(store, monkeypatch):
    short = settings(max_examples=3, stateful_step_count=20, phases=["generate"])
    run_state_machine_as_test(lambda: Weeks(OnNeo4j(store, monkeypatch)), settings=short)
