"""Plots, as matplotlib figures. They need the extra `plot`, and no display."""

import io
import os
from collections import Counter
from collections.abc import Sequence

import numpy as np

from semgraph._util import progress
from semgraph._util.extras import needs
from semgraph._util.files import new_file
from semgraph._util.progress import printable
from semgraph.errors import SemgraphError
from semgraph.fields.groups import Grouping, first_day
from semgraph.records import Document
from semgraph.results import ConceptCount, Counts, TermCount

with needs("matplotlib", "A plot"):
    from matplotlib import colormaps
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch
    from matplotlib.ticker import PercentFormatter

MOST_ROWS = 20
MOST_COLOURS = 10

_BLUE = "#2b6cb0"
_LONGEST_NAME = 40
_MOST_PERIODS_NAMED = 12


class Plot(Figure):
    """A figure that Jupyter shows without pyplot."""

    def save(self, file: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write the picture.

        Args:
            file: Its name, which ends in the format: .png, .svg or .pdf, say.
            overwrite: Replace the file if it exists.

        Example:
            store.plot("concepts").save("concepts.svg")
        """
        with new_file(file, overwrite) as draft:
            if draft.suffix[1:].lower() not in self.canvas.get_supported_filetypes():
                raise SemgraphError(f"The name {file} tells no picture format. End it in .png, .svg or .pdf.")
            self.savefig(draft, dpi=150)

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png")
        return picture.getvalue()


def key_concepts(concepts: Sequence[ConceptCount], title: str = "Key concepts, the most distinctive first") -> Plot:
    """Draw a bar for each concept, in order. Groups are added up.

    Args:
        concepts: What `Store.concepts` gave.
        title: The heading.

    Returns:
        The figure.

    Example:
        from semgraph.views import plots

        plots.key_concepts(store.concepts(label="music"), "Music")
    """
    mentions = Counter[str]()
    for concept in concepts:
        mentions[concept.synset] += concept.mentions
    if not (names := list(mentions)[:MOST_ROWS]):
        raise SemgraphError("These documents have no concept to plot. Choose others.")
    plot, axes = _plot(_cut(title, len(names), len(mentions), "concepts"), 7, 1.2 + 0.28 * len(names))
    axes.bar_label(axes.barh(range(len(names)), [mentions[name] for name in names], color=_BLUE), padding=3)
    words = {concept.synset: concept.name for concept in concepts}
    _name_rows(axes, [words[name] for name in names])
    axes.set_xlabel("mentions")
    return plot


def term_shares(counts: Counts, title: str = "Share of documents") -> Plot:
    """Draw each term's share in each group: lines if the groups are periods, and otherwise bars.

    An estimate is a point with its interval.

    Args:
        counts: What `Store.count` gave.
        title: The heading.

    Returns:
        The figure.

    Example:
        from semgraph.views import plots

        plots.term_shares(store.count("animal", "music", by="date:quarter"))
    """
    periods = [at for at, field in enumerate(counts.by) if Grouping.parse(field).period]
    cells: dict[str, dict[str, TermCount]] = {}  # by series, then by place on the axis
    for row in counts:
        groups = [group or "(none)" for group in row.groups]
        if not periods:
            series, place = (row.term, " / ".join(groups)) if groups else ("", row.term)
            cells.setdefault(series, {})[place] = row
        elif row.groups[periods[-1]]:
            place = groups.pop(periods[-1])
            cells.setdefault(", ".join([row.term, *groups]), {})[place] = row
    if not cells:
        raise SemgraphError("No document was selected, so there is nothing to plot. Check the filters.")
    shown = dict(list(cells.items())[:MOST_COLOURS])
    plot, axes = (_lines if periods else _bars)(shown, _cut(title, len(shown), len(cells), "series"))
    if counts.by:
        marks = [Patch(color=colormaps["tab10"](number)) for number in range(len(shown))]
        _legend(axes, marks, list(shown))
    if any(row.estimate is not None for row in counts):
        plot.supxlabel("Black: the estimate from random marks, with its 90% interval", size="small")
    return plot


def _bars(cells: dict[str, dict[str, TermCount]], title: str) -> tuple[Plot, Axes]:
    """If there are too many groups, the largest are drawn."""
    first = next(iter(cells.values()))
    largest = set(sorted(first, key=lambda place: -first[place].total)[:MOST_ROWS])
    places, height = [place for place in first if place in largest], 0.8 / len(cells)
    title = _cut(title, len(places), len(first), "groups")
    plot, axes = _plot(title, 8, 1.5 + (0.15 + 0.2 * len(cells)) * len(places))
    for number, by_place in enumerate(cells.values()):
        rows, middles = [by_place[place] for place in places], np.arange(len(places)) - 0.4 + (number + 0.5) * height
        axes.barh(middles, [row.share for row in rows], height, color=colormaps["tab10"](number))
        for middle, row in zip(middles, rows, strict=True):
            end = max(row.documents, row.high or 0) / max(row.total, 1)
            axes.annotate(f"{row.documents:,}", (end, middle), (3, 0), textcoords="offset points", va="center", size=9)
            if interval := _interval(row):
                axes.errorbar(interval[0], middle, xerr=interval[1], fmt="k.", linewidth=1)
    _name_rows(axes, places)
    axes.margins(x=0.1)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return plot, axes


def _lines(cells: dict[str, dict[str, TermCount]], title: str) -> tuple[Plot, Axes]:
    plot, axes = _plot(title, 9, 4.5)
    for number, by_period in enumerate(cells.values()):
        days, rows = zip(*sorted((first_day(period), row) for period, row in by_period.items()), strict=True)
        axes.plot(days, [row.share for row in rows], marker="o", markersize=3, color=colormaps["tab10"](number))
        for day, row in zip(days, rows, strict=True):
            if interval := _interval(row):
                axes.errorbar(day, interval[0], yerr=interval[1], fmt="k.", linewidth=1)
    periods = sorted(set().union(*cells.values()))
    periods = periods[:: -(-len(periods) // _MOST_PERIODS_NAMED)]
    axes.set_xticks(list(map(first_day, periods)), periods, rotation=45, ha="right")
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return plot, axes


def _interval(row: TermCount) -> tuple[float, list[list[float]]] | None:
    """The estimated share, and how far its interval reaches below and above."""
    if row.estimate is None or row.low is None or row.high is None or not row.total:
        return None
    return row.estimate / row.total, [[(row.estimate - row.low) / row.total], [(row.high - row.estimate) / row.total]]


def dispersion(document: Document, concepts: Sequence[str] | None = None) -> Plot:
    """Draw where in a text each of some synsets is mentioned.

    Args:
        document: An annotated document.
        concepts: The synsets' names. By default, its commonest nouns.

    Returns:
        The figure.

    Example:
        from semgraph.views import plots

        plots.dispersion(store.show("otters"), ["otter.n.02"])
    """
    if concepts is None:
        nouns = Counter(mention.synset for mention in document.mentions if mention.synset.split(".")[-2] == "n")
        concepts = [name for name, _ in nouns.most_common(12)]
    if not (names := list(concepts)[:MOST_ROWS]):
        raise SemgraphError(f"The document {document.id!r} has no noun with a sense to plot. Choose another.")
    title = _cut(f"Where the concepts of {_name(document.id)} lie", len(names), len(concepts), "concepts")
    plot, axes = _plot(title, 8, 1.2 + 0.3 * len(names))
    starts = [[mention.start for mention in document.mentions if mention.synset == name] for name in names]
    axes.hlines(range(len(names)), 0, len(document.text), color="#e3e6ea", linewidth=1, zorder=0)
    axes.eventplot(starts, lineoffsets=range(len(names)), linelengths=0.7, linewidths=2, color=_BLUE)
    _name_rows(axes, names)
    axes.set_xlabel("characters into the text")
    return plot


def document_map(vectors: np.ndarray, labels: Sequence[str | None], title: str = "Documents by meaning") -> Plot:
    """Draw a point for each document, placed by t-SNE and coloured by its label.

    Args:
        vectors: Shape (documents, dimensions).
        labels: A label, or None, for each document.
        title: The heading.

    Returns:
        The figure.

    Example:
        from semgraph.views import plots

        vectors = semgraph.SenseVectorizer("embedding").fit_transform(["dog", "cat", "flute", "cello"])
        plots.document_map(vectors, ["animals", "animals", "music", "music"])
    """
    from sklearn.manifold import TSNE

    if len(labels) < 4:
        raise SemgraphError(f"A map needs 4 documents with senses, and there are {len(labels)}. Add more.")
    perplexity = min(30, (len(labels) - 1) / 4)
    layout = TSNE(perplexity=perplexity, metric="cosine", max_iter=500, init="random", random_state=0)
    with progress.task("Laying out the map"):
        x, y = layout.fit_transform(np.asarray(vectors)).T
    plot, axes = _plot(title, 8, 6)
    named = [label for label, _ in Counter(filter(None, labels)).most_common(MOST_COLOURS)]
    groups = {label: np.array([own == label for own in labels]) for label in named}
    size, rest = 40 if len(labels) < 200 else 10, np.array([label not in groups for label in labels])
    marks = [
        axes.scatter(x[group], y[group], s=size, color=colormaps["tab10"](number), linewidths=0)
        for number, group in enumerate(groups.values())
    ]
    if rest.any():
        marks.append(
            axes.scatter(x[rest], y[rest], s=size, color="#c9ced6" if named else _BLUE, linewidths=0, zorder=0)
        )
    if named:
        _legend(axes, marks, [*named, "other or no label"][: len(marks)])
    axes.set_axis_off()
    return plot


def confusion_matrix(true: Sequence[str], predicted: Sequence[str], title: str = "Confusion matrix") -> Plot:
    """Draw how often each label was taken for each other. The shade is the share of its row.

    Args:
        true: Each document's label.
        predicted: The label that it was given.
        title: The heading.

    Returns:
        The figure.

    Example:
        from semgraph.views import plots

        plots.confusion_matrix(["cat", "dog", "dog"], ["cat", "cat", "dog"])
    """
    pairs, known = Counter(zip(true, predicted, strict=True)), Counter([*true, *predicted])
    if not pairs:
        raise SemgraphError("There are no labels to compare. Give a true and a predicted label for each document.")
    names = sorted((label for label, _ in known.most_common(MOST_ROWS)), key=str)
    counts = np.array([[pairs[row, column] for column in names] for row in names])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    accuracy = sum(pairs[label, label] for label in known) / len(true)
    title = _cut(f"{title}\n{accuracy:.1%} of {len(true):,} right", len(names), len(known), "labels")
    plot, axes = _plot(title, 4 + 0.35 * len(names), 3.5 + 0.35 * len(names))
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.5 else "black"
        axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, size=9)
    _name_rows(axes, names)
    axes.set_xticks(range(len(names)), map(_name, names), parse_math=False, rotation=45, ha="right")
    axes.set(xlabel="predicted", ylabel="true")
    return plot


def _plot(title: str, width: float, height: float) -> tuple[Plot, Axes]:
    plot = Plot(figsize=(width, height), layout="constrained")
    axes = plot.subplots()
    axes.set_title(printable(title), parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    return plot, axes


def _legend(axes: Axes, marks: Sequence[Artist], names: Sequence[str]) -> None:
    legend = axes.legend(marks, list(map(_name, names)), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), map(_name, names), parse_math=False)
    axes.set_ylim(len(names) - 0.5, -0.5)


def _name(value: object) -> str:
    text = " ".join(printable(str(value)).split())
    return text if len(text) <= _LONGEST_NAME else f"{text[:_LONGEST_NAME]}…"


def _cut(title: str, shown: int, total: int, what: str) -> str:
    return title if shown == total else f"{title} ({shown} of {total:,} {what})"
