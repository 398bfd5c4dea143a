"""The methods of a topic that take the user's yes and no."""

from collections.abc import Iterable, Mapping

from semgraph.choices import at_least
from semgraph.errors import UsageError
from semgraph.graph.topics import reviewing
from semgraph.graph.topics.refreshing import refresh_topics
from semgraph.loaders.mark_sheets import Answer, read_answer, read_sheet
from semgraph.results import Mark, MarkReport, Results, UnmarkedDocument
from semgraph.store.base import PathLike, StoreBase, strings


class Marking:
    name: str
    collection: str
    _store: StoreBase

    def next(self, count: int = 10, *, random: bool = False, seed: int | None = None) -> Results[UnmarkedDocument]:
        """Find the documents that are most worth a yes or a no.

        Args:
            count: How many.
            random: Draw them at random, so that `count` can give an estimate. Those that were drawn before and still
                have no mark come first. Otherwise they are the ones that the topic is least sure of.
            seed: Makes a random draw repeatable. While no drawn document has a mark, it starts the draw afresh.

        Returns:
            Documents that have no mark.

        Example:
            print([document.id for document in store.topics.add("pets", "dog").next(3)])
        """
        if seed is not None and not (random and seed >= 0):
            raise UsageError("A seed is a number from 0 up, for a random draw. Add --random, or leave the seed out.")
        connection, count = self._store.location.ready(), at_least(1, count, "The number of documents")
        return reviewing.next_documents(connection, self.collection, self.name, count, random, seed)

    def mark(self, marks: Mapping[str, bool | None] | PathLike, *, refresh: bool = True) -> MarkReport:
        """Say which documents are about the topic. That is final for them, and teaches it about the others.

        Args:
            marks: True or False by id, or None to take a mark away. Or a table's file, with the columns `id` and
                `mark`, whose blank marks are passed over. If an id or an answer is wrong, nothing is saved.
            refresh: Bring the topic's matches up to date now. Otherwise the next search or count of it does.

        Returns:
            How many marks changed, and how many there are.

        Example:
            topic = store.topics.add("pets", "dog")
            topic.mark({document.id: "cat" in document.text for document in topic.next(5)})
        """
        if hasattr(marks, "items"):  # a pandas series too
            answers = [Answer(str(id), read_answer(str(id), yes)) for id, yes in marks.items()]
        else:
            answers = read_sheet(marks, self.name)
        report = reviewing.save_answers(self._store.location.ready(), self.collection, self.name, answers)
        return self._finished(report, refresh)

    def undo(self, *ids: str | Iterable[str], refresh: bool = True) -> MarkReport:
        """Take marks back.

        Args:
            *ids: The documents whose marks go. With none, the latest call of `mark` that still stands is undone, and
                any answer that it changed comes back.
            refresh: As for `mark`.

        Returns:
            How many marks changed, and how many there are.

        Example:
            topic = store.topics.add("pets", "dog")
            topic.mark({"otters": True})
            topic.undo()
        """
        if ids:
            return self.mark(dict.fromkeys(strings(ids)), refresh=refresh)
        return self._finished(reviewing.undo_last(self._store.location.ready(), self.collection, self.name), refresh)

    def marks(self) -> Results[Mark]:
        """List the topic's marks.

        Returns:
            The marks, in the order of their ids.

        Example:
            print(store.topics.add("pets", "dog").marks())
        """
        return reviewing.stored_marks(self._store.location.ready(), self.collection, self.name)

    def _finished(self, report: MarkReport, refresh: bool) -> MarkReport:
        if refresh:
            refresh_topics(self._store.location.ready(), self.collection)
            reviewing.note_if_alike(self.name, report)
        return report
