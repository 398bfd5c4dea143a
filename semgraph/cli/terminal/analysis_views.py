"""Neighbours, labels, counts and clusters as a terminal or a spreadsheet shows them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from typing import Any

from semgraph.cli.terminal.output import count, data_output, print_table, print_wrapped
from semgraph.results import (
    Cluster,
    ConceptCount,
    Neighbour,
    Prediction,
    Predictions,
    SimilarChain,
    SimilarDocument,
    SimilarSynset,
)
from semgraph.views.spreadsheets import write_csv

_EXAMPLES_SHOWN = 3
_LABELS_SHOWN = 3
_WORDS_SHOWN = 12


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
    rows: list[list[Any]] = []
    for row in counts:
        name = f"{row.synset} itself" if is_under and not row.rolled_up else row.synset
        groups = row.groups if csv else [group or "(none)" for group in row.groups]
        share = row.share if csv else f"{row.share:6.1%}"
        rows.append([name, *groups, row.documents, row.total, share, row.mentions, ", ".join(row.words)])
    headings = ["concept", *by, "documents", "total", "share", "mentions", "words"]
    (_print_csv if csv else print_table)(headings, rows)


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
        size = count(cluster.size, "document")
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
