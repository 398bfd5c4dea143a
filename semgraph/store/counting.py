"""The client's methods that count documents."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Literal

from semgraph._util.files import new_file
from semgraph.choices import Within, at_least, distance, polarity_of, row_limit
from semgraph.errors import UsageError
from semgraph.graph.analysis import concepts
from semgraph.graph.analysis.term_counts import Tally
from semgraph.graph.annotation_versions import advise_readers, explain_missing_names
from semgraph.graph.filters import By, Where
from semgraph.graph.search.matching import Corpus
from semgraph.results import ConceptCount, Counts, NameCount, Results
from semgraph.store.base import PathLike, StoreBase, strings
from semgraph.store.searching import RESOLVERS
from semgraph.views.spreadsheets import write_csv


class Counting(StoreBase):
    def count(
        self,
        *terms: str | Iterable[str],
        by: By = None,
        any: bool = False,
        together: bool = False,
        without: str | Iterable[str] = (),
        within: Within | None = None,
        affirmed: bool = False,
        negated: bool = False,
        related: bool = False,
        min_confidence: float | None = None,
        label: str | None = None,
        where: Where = None,
        quotes: int = 0,
        plot: PathLike | None = None,
        rows: PathLike | None = None,
        overwrite: bool = False,
        collection: str | None = None,
        all: bool = False,
    ) -> Counts:
        """Count the documents that `search` finds for each term. A topic with random marks also gets an estimate.

        Args:
            *terms: Terms as `search` takes them, one by one or in lists.
            by: Count in groups by one field or several. A date may add
                `:day`, `:week`, `:month`, `:quarter` or `:year`.
            any: Give one count, of the documents with any of the terms.
            together: Give one count, of the documents with every term.
            without: Leave out the documents that match this term, or any of these. They stay in `total`.
            within: Give one count, of the documents with every term in one "sentence", or within this many words.
            affirmed: Count only the matches that the text does not deny.
            negated: Count only those that it denies, as in "no injuries".
            related: Add each synset's derived forms.
            min_confidence: Mentions below this threshold do not count, except to exclude a document.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            quotes: How many of each row's best documents to quote.
            plot: Also draw the shares in this .png, .svg or .pdf file. It needs matplotlib.
            rows: Also write the documents to this .csv file, with their fields and a 1 or a 0 for each term.
            overwrite: Replace those files if they exist.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            A row for each term and group, even where the count is 0. Its `hits` gives the documents behind a row.

        Example:
            for row in store.count("animal", "music", by="region"):
                print(row.term, row.group, row.documents, row.share)
        """
        if not (given := strings(terms)):
            raise UsageError("There is nothing to count. Give a word or a synset, such as dog or dog.n.01.")
        if any and together:
            raise UsageError("Give either --any or --together.")
        if rows is not None and Path(rows).suffix.lower() != ".csv":
            raise UsageError(f"The rows are written as CSV, which spreadsheets open. End the name {rows} in .csv.")
        at_least(0, quotes, "The number of quotes")
        polarity, within = polarity_of(affirmed, negated), distance(within, any)
        within = within if len(given) > 1 else None
        queries, unwanted = [given] if any or together or within else [[term] for term in given], strings([without])
        with ExitStack() as files:
            table = None if rows is None else files.enter_context(new_file(rows, overwrite))
            connection, scope = self._reading(collection, all, label, where)
            corpus = Corpus(connection, scope, RESOLVERS, related, min_confidence, polarity, within)
            tally = Tally(corpus, queries, unwanted, any, strings([by or ()]))
            counts = tally.counts(quotes)
            if table is not None:
                with table.open("w", encoding="utf-8-sig", newline="") as out:
                    write_csv(out, *tally.table())
            if plot is not None:
                from semgraph.views.plots import term_shares

                term_shares(counts).save(plot, overwrite)
        return counts

    def concepts(
        self,
        id: str | None = None,
        *,
        under: str | None = None,
        depth: int = 1,
        by: By = None,
        label: str | None = None,
        where: Where = None,
        limit: int | Literal["auto"] | None = "auto",
        collection: str | None = None,
        all: bool = False,
    ) -> Results[ConceptCount]:
        """List key concepts, or the kinds of one concept, with how many documents mention each.

        Args:
            id: Only this document.
            under: Count the hyponyms of this word or synset, each with all below it, in place of the key concepts.
            depth: List the hyponyms this many steps below `under`.
            by: Count in groups by one field or several, and choose the key concepts that set the groups apart. A date
                may add `:day`, `:week`, `:month`, `:quarter` or `:year`.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most concepts, or None for all. `auto` gives ten key concepts, five for each group, or every
                hyponym.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            A row for each concept and group, even where the count is 0.

        Example:
            for row in store.concepts(under="animal.n.01", by="date:quarter"):
                print(row.name, row.group, row.documents)
        """
        most = None if limit == "auto" else row_limit(limit)
        return concepts.concepts(*self._reading(collection, all, label, where), id, under, by, most, depth)

    def names(
        self,
        *,
        kind: str | None = None,
        with_: str | Iterable[str] = (),
        label: str | None = None,
        where: Where = None,
        limit: int | None = 20,
        collection: str | None = None,
        all: bool = False,
    ) -> Results[NameCount]:
        """List the names of people, organisations, places, products and works, with how many documents use each.

        Args:
            kind: Only the names of this word's or synset's kinds, such as "company" or "place".
            with_: Only in the documents that match this term, or all of these, as `search` takes them.
            label: Only documents with this label.
            where: Only documents that meet this condition, or all of these, such as "region=North".
            limit: The most names, or None for all.
            collection: The collection, if not the store's own.
            all: Read across all collections.

        Returns:
            The names, those in the most documents first. Each gathers its forms, such as Gordon Brown and Brown.

        Example:
            store.ingest([{"text": "Gordon Brown flew from London to Paris."}], collection="trips")
            for row in store.names(kind="place", collection="trips"):
                print(row.name, row.synset, row.documents)
        """
        from semgraph.graph.analysis.name_counts import count_names

        corpus = Corpus(*self._reading(collection, all, label, where), RESOLVERS)
        counts = count_names(corpus, kind, strings([with_]), row_limit(limit))
        advise = advise_readers if counts else explain_missing_names
        advise(corpus.connection, corpus.scope)
        return counts
