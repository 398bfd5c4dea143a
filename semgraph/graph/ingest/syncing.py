"""Carry out the ownership rule on a store: count what an input no longer has, and remove it if told to."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from semgraph._util import progress
from semgraph._util.consent import agrees
from semgraph._util.parallel import batched
from semgraph.graph.connection import Connection, Run
from semgraph.graph.documents import remove_documents
from semgraph.graph.ingest.holders import Holder, Holding, as_prefix
from semgraph.graph.ingest.origins import Origins
from semgraph.graph.ingest.ownership import Intake, Loss, SyncPlan, claim, find_succession, plan_sync
from semgraph.graph.search.index_blocks import unindex
from semgraph.records import Skipped
from semgraph.results import IngestReport

_DOCUMENTS_PER_BATCH = 5000


@dataclass(frozen=True)
class Holdings:
    """The holders of a collection's documents."""

    connection: Connection
    collection: str
    origins: Origins

    def share(self, sharers: Mapping[str, Iterable[Holder]]) -> None:
        """Add holders that gave documents just as they are stored."""

        def shared(id: str, holding: Holding) -> Holding:
            for holder in sharers[id]:
                holding = claim(holding, holder, alike=True, replace=False, is_gone=self.origins.is_gone) or holding
            return holding

        self._change(sharers, shared)

    def count_absent(self, intake: Intake, report: IngestReport) -> None:
        report.absent = len(self._plan(intake)[1].absent)

    def sync(self, intake: Intake, report: IngestReport, yes: bool) -> None:
        before, plan = self._plan(intake)
        report.absent = len(plan.absent)
        if any(problem.read_error for problem in report.problems):
            return
        if plan.large_losses and (refusal := _refusal(plan.large_losses, intake, yes)):
            report.skip(refusal)
            return

        def still_absent(ids: list[str], run: Run) -> list[str]:
            """Another ingest may have given some of these documents since the plan was made."""
            return [id for id, holding in self._read(ids, run).items() if holding == before[id]]

        unindex(self.connection, self.collection, plan.absent)
        report.removed = len(remove_documents(self.connection, self.collection, plan.absent, still_absent))
        self._change(plan.holdings, lambda id, holding: plan.holdings[id] if holding == before[id] else holding)
        self._note_other_machines(before)

    def _plan(self, intake: Intake) -> tuple[dict[str, Holding], SyncPlan]:
        loose = [source for source in intake.sources if not intake.folder_of(source)]
        holdings = self._held_by(loose, intake.folders)
        succession = find_succession(holdings, intake, self.origins.is_gone)
        holdings |= self._held_by(succession.sources, succession.folders)
        return holdings, plan_sync(holdings, intake, self.origins.is_gone)

    def _held_by(self, sources: Iterable[Holder], folders: Iterable[Holder]) -> dict[str, Holding]:
        places = list({place for source in sources for place in source.places})
        prefixes = list({as_prefix(place) for folder in folders for place in folder.places})
        if not (places or prefixes):
            return {}
        rows = self.connection.stream("ingest/held_by", collection=self.collection, places=places, prefixes=prefixes)
        return {id: Holding.stored_as(holders, former) for id, holders, former in rows}

    def _read(self, ids: list[str], run: Run) -> dict[str, Holding]:
        rows = run("ingest/holders", collection=self.collection, ids=ids)
        return {id: Holding.stored_as(holders, former) for id, holders, former in rows}

    def _change(self, ids: Iterable[str], change: Callable[[str, Holding], Holding]) -> None:
        def write(batch: list[str], run: Run) -> None:
            rows = [
                {"id": id, "properties": after.properties()}
                for id, holding in self._read(batch, run).items()
                if (after := change(id, holding)) != holding
            ]
            run("ingest/set_holders", collection=self.collection, rows=rows)

        for batch in batched(ids, _DOCUMENTS_PER_BATCH):
            self.connection.writing(partial(write, batch))

    def _note_other_machines(self, holdings: Mapping[str, Holding]) -> None:
        holders = {holder for holding in holdings.values() for holder in holding.holders}
        if others := sorted({holder.machine for holder in holders if not holder.is_on(self.origins.machine)}):
            progress.note(
                f"The same paths were ingested on {', '.join(others)}, and what is held there was left alone. If these "
                "are the same files, name them on every machine with --source, and add --replace the first time."
            )


def _refusal(losses: list[Loss], intake: Intake, yes: bool) -> Skipped | None:
    facts = " ".join(
        f"Of the {loss.lost + loss.kept:,} documents stored from {loss.input}, it now has {loss.kept:,}."
        for loss in losses
    )
    if not intake.sources:
        cure = "Check that its disk is mounted. To empty a collection, use `semgraph remove`."
    elif yes or agrees(f"{facts} Remove the rest?"):
        return None
    else:
        cure = (
            "Check that the input is whole and its disk mounted. To remove the rest, add --yes (in Python, yes=True)."
        )
    return Skipped("--sync", f"Nothing was removed. {facts} {cure}")
