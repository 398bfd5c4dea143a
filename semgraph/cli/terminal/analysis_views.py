"""Neighbours, labels, counts and clusters as a terminal or a spreadsheet shows them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from typing import Any

from semgraph._util.wording import counted
from semgraph.cli.terminal.output import data_output, print_table, print_wrapped
from semgraph.results import (
    Cluster,
    ConceptCount,
    Counts,
    Neighbour,
    Prediction,
    Predictions,
    SimilarChain,
    SimilarDocument,
    SimilarSynset,
    TermCount,
)
from semgraph.views.spreadsheets import estimate_columns, write_counts, write_csv

_EXAMPLES_SHOWN = 3
_LABELS_SHOWN = 3
_WORDS_SHOWN = 12
_APART_SHOWN = 5
_LEAST_KEYNESS = 2  # chance alone often gives a smaller difference


def print_similar(found: Sequence[SimilarDocument | SimilarSynset], name_collections: bool) -> None:
    if synsets := [row for row in found if isinstance(row, SimilarSynset)]:
        rows = [(f"{row.score:.3f}", row.id, ", ".join(row.shared[:2]), row.definition) for row in synsets]
        print_table(["score", "synset", "shared", "definition"], rows)
    for rank, row in enumerate((row for row in found if isinstance(row, SimilarDocument)), 1):
        print_wrapped(f"{rank}. {_heading(row, name_collections)} (score {row.score:.3f})", hanging="   ")
        if isinstance(row, SimilarChain):
            words = ", ".join(list(dict.fromkeys(row.words))[:_WORDS_SHOWN])
            print_wrapped(f"{row.representative}, at {row.start}-{row.end}: {words}", "   ", "     ")
        if row.shared:
            print_wrapped(f"shared: {', '.join(row.shared)}", "   ", "     ")


def print_predictions(predictions: Predictions, csv: bool, name_collections: bool) -> None:
    def evidence(prediction: Prediction) -> str:
        nearest = prediction.neighbours[:_EXAMPLES_SHOWN]
        return ", ".join(f"{_name(row, name_collections)} [{row.label}] {row.score:.2f}" for row in nearest)

    if csv:
        rows = (
            (row.id, row.label, row.confidence, row.given_label, row.opening, evidence(row))
            for row in predictions.with_unknown()
        )
        _print_csv(["id", "label", "confidence", "given_label", "opening", "nearest"], rows)
    else:
        lines = ((row.id, row.label, f"{row.confidence:.2f}", evidence(row)) for row in predictions)
        print_table(["id", "label", "confidence", "nearest"], lines)


def print_concepts(counts: Sequence[ConceptCount], by: Sequence[str], is_under: bool, csv: bool) -> None:
    """Each field that the counts are grouped `by` has a column."""

    def named(name: str, row: ConceptCount) -> str:
        return f"{name} itself" if is_under and not row.rolled_up else name

    def figures(row: ConceptCount) -> list[Any]:
        return [row.documents, row.total, row.share if csv else _share(row), row.mentions, ", ".join(row.words)]

    headings = ["concept", *by, "documents", "total", "share", "mentions", "words"]
    if csv:
        rows = ([named(row.synset, row), *row.groups, *figures(row), row.name, row.elsewhere] for row in counts)
        _print_csv([*headings, "name", "elsewhere"], rows)
    elif not is_under and (apart := _setting_apart(counts)):
        lines = (
            [*_groups(row), row.name, *figures(row)[:3], _percent(row.elsewhere or 0), row.synset] for row in apart
        )
        print_table([*by, "sets it apart", "documents", "total", "share", "elsewhere", "synset"], lines)
    else:
        print_table(
            [*headings, "synset"], ([named(row.name, row), *_groups(row), *figures(row), row.synset] for row in counts)
        )


def print_counts(counts: Counts, csv: bool) -> None:
    if csv:
        write_counts(data_output(), counts)
        return
    estimated = estimate_columns(counts)
    lines = (
        [row.term, *_groups(row), row.documents, row.total, _share(row), *(getattr(row, name) for name in estimated)]
        for row in counts
    )
    print_table(["term", *counts.by, "documents", "total", "share", *estimated], lines)
    if estimated:
        print_wrapped("The estimate is from the random marks, and low to high is its 90% interval.")
    for row in (row for row in counts if row.quotes):
        print()
        print_wrapped(", ".join([row.term, *_groups(row)]))
        for quote in row.quotes:
            print_wrapped(f'"{quote.text}" ({quote.id})', "  ", "    ")


def _share(row: ConceptCount | TermCount) -> str:
    """From the counts, since `share` is rounded already, and rounding twice can change the last digit."""
    return _percent(row.documents / max(row.total, 1))


def _percent(share: float) -> str:
    return f"{share:6.1%}"


def _groups(row: ConceptCount | TermCount) -> list[str]:
    return [group or "(none)" for group in row.groups]


def _setting_apart(counts: Sequence[ConceptCount]) -> list[ConceptCount]:
    """For each group in turn, the concepts that it has most markedly more of. One document of many marks nothing."""
    by_group: dict[tuple[str | None, ...], list[ConceptCount]] = {}
    for row in counts:
        by_group.setdefault(tuple(row.groups), []).append(row)
    most = max(_APART_SHOWN, len(counts) // len(by_group) ** 2) if by_group else 0
    repeated = ([row for row in rows if row.documents >= min(2, row.total)] for rows in by_group.values())
    ranked = (sorted(rows, key=lambda row: -row.keyness)[:most] for rows in repeated)
    return [row for rows in ranked for row in rows if row.keyness >= _LEAST_KEYNESS]


def print_clusters(clusters: Sequence[Cluster], csv: bool, name_collections: bool) -> None:
    if csv:
        rows = (
            (cluster.cluster, ", ".join(cluster.concepts), *astuple(row))
            for cluster in clusters
            for row in cluster.documents
        )
        _print_csv(["cluster", "concepts", *(field.name for field in fields(Neighbour))], rows)
        return
    for cluster in clusters:
        if cluster.cluster > 1:
            print()
        size = counted(cluster.size)
        print_wrapped(f"{cluster.cluster}. {', '.join(cluster.concepts)} ({size})", hanging="   ")
        if labels := Counter(row.label for row in cluster.documents if row.label).most_common(_LABELS_SHOWN):
            print_wrapped("labels: " + ", ".join(f"{label} ({size:,})" for label, size in labels), "   ", "     ")
        for row in cluster.documents[:_EXAMPLES_SHOWN]:
            print_wrapped(_heading(row, name_collections), "   ", "     ")


def _print_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    write_csv(data_output(), headings, rows)


def _name(row: Neighbour, name_collections: bool) -> str:
    return f"{row.collection}/{row.id}" if name_collections else row.id


def _heading(row: Neighbour, name_collections: bool) -> str:
    return " ".join(
        filter(None, [_name(row, name_collections), row.label and f"[{row.label}]", row.title or row.opening])
    )
