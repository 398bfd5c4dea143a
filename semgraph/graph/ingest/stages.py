"""Ingest: read, compare with what is stored, annotate on every core and write, all at once."""

import hashlib
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial

from semgraph._util import progress
from semgraph._util.parallel import batched, in_background, threaded_map
from semgraph.errors import SemgraphError
from semgraph.graph.annotation_versions import annotated_by
from semgraph.graph.candidates import check_size
from semgraph.graph.collections import read_collections, save_collection
from semgraph.graph.connection import Connection, Run
from semgraph.graph.ingest.annotation_rows import Annotated
from semgraph.graph.ingest.holders import UNNAMED_FEED, Holder
from semgraph.graph.ingest.identity import Change, clash_cure, decide, fields_of, match_stored
from semgraph.graph.ingest.origins import Origins
from semgraph.graph.ingest.ownership import Intake
from semgraph.graph.ingest.reading_options import ReadingOptions
from semgraph.graph.ingest.syncing import Holdings
from semgraph.graph.ingest.writer import Draft, Writer
from semgraph.graph.search.index_blocks import unindex
from semgraph.graph.stored import Stored, read_stored
from semgraph.pipeline.annotation import Annotation
from semgraph.pipeline.workers import Workers
from semgraph.records import PYTHON_SOURCE, Record, Skipped
from semgraph.results import IngestReport
from semgraph.results.reports import STORING

_DOCUMENTS_PER_BATCH = 100
_LARGEST_BATCH = 1000
_DOCUMENTS_PER_ORDERING = 10_000
_DOCUMENTS_PER_READ = 10  # of stored ones, whose length is not known
_CHARACTERS_PER_BATCH = 150_000
_CHARACTERS_PER_GRAPH_BATCH = 3000
_FEW_REWRITES = 10  # each has its block of the word index trimmed. For more, it is quicker to make the blocks again.

Prepared = tuple[Record, Annotation | None]
Decide = Callable[[Record, Stored | None], Change | Skipped | None]


class Ingest:
    """One run. It keeps a few bytes for each id, to catch repeats and to know what the input no longer has."""

    def __init__(
        self,
        connection: Connection,
        workers: Workers,
        writer: Writer,
        report: IngestReport,
        origins: Origins,
        replace: bool,
        read_with: list[str],
        cancel: threading.Event | None = None,
    ) -> None:
        self._connection, self._writer, self._report, self._replace = connection, writer, report, replace
        self._workers, self._origins, self._read_with = workers, origins, read_with
        self._name, self._cancel = writer.collection.name, cancel
        self._holdings = Holdings(connection, self._name, origins)
        self._options = ReadingOptions(connection, self._name, read_with)
        self._seen: dict[str, bytes] = {}  # per id, a digest of its content
        self._refused: set[str] = set()  # sources
        self._sources: set[str] = set()  # those that gave a record
        self._givers: dict[str, tuple[Holder, ...]] = {}  # per id
        self._rewrites = 0

    @property
    def given_ids(self) -> Iterable[str]:
        """The ids that have been accepted, as a view that grows with the run."""
        return self._givers.keys()

    def start_reannotating(self) -> None:
        """From here on every document waits, so any later ingest finishes the job if this one does not."""
        collection = self._writer.collection

        def outdate(run: Run) -> None:
            stored = read_collections(run).get(self._name)
            is_resumed = stored is not None and stored.is_reannotating and stored.settings == collection.settings
            save_collection(run, collection)
            run("ingest/outdate", collection=self._name, done=annotated_by(collection.settings) if is_resumed else None)

        self._connection.writing(outdate)

    def store(self, records: Iterable[Record]) -> None:
        with progress.task(STORING) as advance:
            self._pipeline(self._admitted(records, advance), self._decide_input, advance)
        if self._report.cancelled:
            return
        self._holdings.share({id: givers[1:] for id, givers in self._givers.items() if len(givers) > 1})
        if self._report.added and (self._report.unchanged or self._report.updated):
            self._restore_order()

    def _restore_order(self) -> None:
        """A new document is stored last, wherever its file has it."""
        ids = (id for id, givers in self._givers.items() if givers[0].is_file)
        for batch in batched(ids, _DOCUMENTS_PER_ORDERING):
            self._connection.writing(partial(_set_order, self._name, batch))

    def settle_absent(self, sync: bool, yes: bool) -> None:
        """Count the documents that came from this input and that it no longer has, and remove them if told to."""
        given = Counter(giver for givers in self._givers.values() for giver in givers)
        sources = {holder: given[holder] for holder in map(self._origins.holder, self._sources - self._refused)}
        if not self._replace and any(holder.is_unnamed for holder in sources):
            sources = {holder: count for holder, count in sources.items() if not holder.is_unnamed}
            if sync:
                progress.note(
                    "Dicts and standard input are synced only under a name. Add --source NAME (in Python, source=)."
                )
        if not sync:  # a feed may come a few documents at a time
            sources = {holder: count for holder, count in sources.items() if holder.is_file}
        intake = Intake(sources, self._origins.folders, self._givers, self._replace)
        if sync:
            self._holdings.sync(intake, self._report, yes)
        else:
            self._holdings.count_absent(intake, self._report)

    def finish_reannotating(self) -> None:
        """Redo the documents that wait for it, whichever command began that."""
        if ids := [row["id"] for row in self._connection.read("ingest/outdated", collection=self._name)]:
            unindex(self._connection, self._name, ids)
            with progress.task("Annotating stored documents again", len(ids)) as advance:
                self._pipeline(self._stored_records(ids), _decide_redone, advance)
        self._connection.writing(lambda run: run("ingest/finish_reannotating", collection=self._name))

    def _pipeline(self, work: Iterable[tuple[Record, bool]], decide: Decide, advance: Callable[[int], None]) -> None:
        analysed = self._workers.analyse(self._writer.annotator, work, _text_to_annotate, self._writer.keep_graph)
        prepared = ((record, annotation if is_needed else None) for (record, is_needed), annotation in analysed)
        limit = _CHARACTERS_PER_GRAPH_BATCH if self._writer.keep_graph else _CHARACTERS_PER_BATCH
        drafted = ((batch, in_background(partial(self._draft, batch))) for batch in _batches_to_write(prepared, limit))
        for count in threaded_map(lambda pair: self._write(decide, *pair), drafted, threads=1):
            advance(count)
            if self._report.cancelled:
                break

    def _draft(self, batch: list[Prepared]) -> Draft | None:
        return self._writer.draft([Annotated(record.id, record.text, found) for record, found in batch if found])

    def _admitted(self, records: Iterable[Record], advance: Callable[[int], None]) -> Iterator[tuple[Record, bool]]:
        """The records to write, each with whether it needs annotating."""
        for batch in batched(records, _DOCUMENTS_PER_BATCH, lambda r: len(r.text), _CHARACTERS_PER_BATCH):
            batch = self._from_accepted_sources(batch)
            matches = self._connection.reading(partial(match_stored, collection=self._name, records=batch))
            for record, stored in zip(batch, matches, strict=True):
                change = self._decide_input(record, stored)
                if isinstance(change, Skipped):
                    self._report.skip(change)
                elif self._is_first(change):
                    if self._has_effect(change):
                        if (is_needed := self._writer.needs_annotation(change)) and stored:
                            self._note_rewrite(change.id)
                        yield record, is_needed
                        continue
                    self._report.count("unchanged")
                advance(1)

    def _note_rewrite(self, id: str) -> None:
        self._rewrites += 1
        if self._rewrites <= _FEW_REWRITES:
            unindex(self._connection, self._name, [id])

    def _from_accepted_sources(self, batch: list[Record]) -> list[Record]:
        new = {record.source for record in batch} - self._sources
        self._sources |= new
        if PYTHON_SOURCE in new:
            feed = {"source": UNNAMED_FEED.source, "route": UNNAMED_FEED.route}
            if self._connection.read("ingest/owns_any", collection=self._name, **feed)[0]["found"]:
                self._origins.dict_holder = UNNAMED_FEED
        if new and not self._replace:
            for source, refusal in self._options.refusals(map(self._origins.holder, new)).items():
                self._refused.add(source)
                self._report.skip(Skipped(self._origins.as_typed(source), refusal.reason))
        return [record for record in batch if record.source not in self._refused]

    def _is_first(self, change: Change) -> bool:
        """Within one run the first record with an id stands, even under --replace."""
        record = change.record
        digest = hashlib.blake2b(
            repr((record.text, sorted(fields_of(record).items()))).encode(), digest_size=8
        ).digest()
        if change.id not in self._seen:
            self._seen[change.id] = digest
            self._note_giver(change)
            return True
        if self._seen[change.id] == digest:
            self._note_giver(change)
            self._report.count("unchanged")
        else:
            reason = f"An earlier document of this input has that id, with other content. {clash_cure(record)}"
            self._report.skip(self._origins.skipped(record, reason))
        return False

    def _note_giver(self, change: Change) -> None:
        holder, givers = self._origins.holder(change.record.source), self._givers.get(change.id, ())
        if all(giver.route != holder.route for giver in givers):
            self._givers[change.id] = (*givers, holder)

    def _has_effect(self, change: Change) -> bool:
        return change.alters_content or change.holding is not None or self._writer.needs_annotation(change)

    def _decide_input(self, record: Record, stored: Stored | None) -> Change | Skipped:
        return decide(record, stored, self._origins, self._replace, self._read_with)

    def _write(self, decide: Decide, batch: list[Prepared], drafting: Future[Draft | None]) -> int:
        """Decide under the lock, since another command may have changed the documents while these were annotated."""
        if self._cancel and self._cancel.is_set():  # thousands may have been read ahead
            self._report.cancelled = True
            return 0
        draft = drafting.result()

        def write(run: Run) -> list[tuple[Change, Annotation | None] | Skipped]:
            matches = match_stored(run, self._name, [record for record, _ in batch])
            outcomes = [
                self._outcome(change, annotation)
                for (record, annotation), stored in zip(batch, matches, strict=True)
                if (change := decide(record, stored))
            ]
            if changes := [item for item in outcomes if not isinstance(item, Skipped) and self._has_effect(item[0])]:
                self._writer.write(run, changes, draft)
            return outcomes

        for outcome in self._connection.writing(write):
            if isinstance(outcome, Skipped):
                self._report.skip(outcome)
            else:
                self._count(*outcome)
        return len(batch)

    def _outcome(
        self, change: Change | Skipped, annotation: Annotation | None
    ) -> tuple[Change, Annotation | None] | Skipped:
        if isinstance(change, Skipped):
            return change
        record = change.record
        if not self._writer.needs_annotation(change):
            return change, None
        annotation = annotation or self._writer.annotator.analyse(record.text)
        try:
            if self._writer.keep_graph:
                check_size(annotation.graph)
        except SemgraphError as error:
            return self._origins.skipped(record, str(error))
        return change, annotation

    def _count(self, change: Change, annotation: Annotation | None) -> None:
        if change.read_with is not None and change.id not in self._givers:
            self._note_giver(change)  # another ingest has stored this file meanwhile, under another id
        if annotation and not annotation.english:
            self._report.not_english.append(change.id)
        if annotation and not change.record.text.strip():
            self._report.no_text.append(change.id)
        is_updated = change.alters_content or annotation is not None
        self._report.count("added" if not change.stored else "updated" if is_updated else "unchanged")

    def _stored_records(self, ids: list[str]) -> Iterator[tuple[Record, bool]]:
        for batch in batched(ids, _DOCUMENTS_PER_READ):
            for stored in self._connection.reading(partial(read_stored, collection=self._name, ids=batch, files=[])):
                yield stored.as_record(), True


def _set_order(collection: str, ids: list[str], run: Run) -> None:
    run("ingest/set_order", collection=collection, ids=ids)


def _batches_to_write(items: Iterator[Prepared], characters: int) -> Iterator[list[Prepared]]:
    """Small at first, to show progress soon. Each adds a segment to Lucene's indexes, so later ones are larger."""
    done, size = 0, _DOCUMENTS_PER_BATCH
    while batch := next(batched(items, size, _length, characters), None):
        yield batch
        done += len(batch)
        size = max(size, min(done // 4, _LARGEST_BATCH))


def _length(item: Prepared) -> int:
    return len(item[0].text)


def _text_to_annotate(item: tuple[Record, bool]) -> str:
    """A record whose annotation stands passes through as an empty text, and so keeps its place."""
    record, is_needed = item
    return record.text if is_needed else ""


def _decide_redone(record: Record, stored: Stored | None) -> Change | None:
    """Leave alone a document that was removed or rewritten meanwhile."""
    return Change(stored.as_record(), stored) if stored and stored.text == record.text else None
