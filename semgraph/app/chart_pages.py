"""The chart, the documents behind one of its bars, and its downloads."""

import io
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import FileResponse, Response

from semgraph.app.chart_layout import COLOURS, lay_out
from semgraph.app.filtering import Filters, narrowing, split_terms
from semgraph.app.phrasing import plain
from semgraph.app.search_pages import details, search_options
from semgraph.app.visits import PAGE_SIZE, Paging, Visit, attachment, fill
from semgraph.errors import SemgraphError, UsageError
from semgraph.fields.groups import Grouping
from semgraph.results import Counts, FieldSummary
from semgraph.views.spreadsheets import write_counts

_TOGETHER = "-"  # in place of a field
_TOPICS_OFFERED = 24
_TOPICS_AT_FIRST = 4
_ROWS_PER_PAGE = 50
_PERIOD_UP_TO = {"day": 31, "week": 120, "month": 1500, "quarter": 3500}  # days that the dates span
_PERIODS = [*_PERIOD_UP_TO, "year"]


def chart(visit: Visit) -> Response:
    filters, every = Filters.of(visit), visit.store.topics.list(collection=visit.collection)
    topics = [f"topic:{each.name}" for each in sorted(every, key=lambda each: (each.depth, -each.documents))]
    if not visit.get("by"):  # the address must say what is shown, for the links that are made from it
        by = next((field.name for field in filters.categories), None) or next(map(_by_time, filters.dates), _TOGETHER)
        return visit.redirect(visit.here(by=by, term=visit.all("term") if _terms(visit) else topics[:_TOPICS_AT_FIRST]))
    offered = list(dict.fromkeys([*topics[:_TOPICS_OFFERED], *visit.all("term")]))
    form: dict[str, Any] = {
        "filters": filters,
        "offered": offered,
        "periods": _PERIODS,
        "narrowed": narrowing(visit),
        "has_more": len(topics) > _TOPICS_OFFERED,
    }
    try:
        counts = _count(visit) if _terms(visit) else None
    except SemgraphError as error:
        return visit.render("chart.html", 400, counts=None, error=plain(str(error)), **form)
    if not counts:
        return visit.render("chart.html", counts=counts, error="", **form)
    paging = Paging(visit.page, len(counts), _ROWS_PER_PAGE)
    drawing = lay_out(counts, visit.get("show") != "number")
    return visit.render(
        "chart.html", counts=counts, error="", chart=drawing, title=_title(visit), paging=paging, **form
    )


def behind(visit: Visit) -> Response:
    counts, wanted = _count(visit, [visit.need("of")]), visit.get("group") or None
    if not (row := next((row for row in counts if row.group == wanted), None)):
        raise SemgraphError("No document is in that group any more. Go back to the chart.")
    hits = counts.hits(row, PAGE_SIZE, visit.offset)
    paging, is_period = Paging(visit.page, hits.total), any(Grouping.parse(by).period for by in counts.by)
    return visit.render(
        "behind.html",
        row=row,
        is_period=is_period,
        by=counts.by,
        hits=hits,
        details=details(visit, hits),
        paging=paging,
    )


def table(visit: Visit) -> Response:
    write_counts(text := io.StringIO(newline=""), _count(visit))
    headers = attachment(f"{visit.collection} table.csv")
    return Response(text.getvalue().encode("utf-8-sig"), media_type="text/csv", headers=headers)


def rows(visit: Visit) -> Response:
    folder = TemporaryDirectory()
    _count(visit, rows=(path := Path(folder.name, "rows.csv")))
    headers = attachment(f"{visit.collection} rows.csv")
    return FileResponse(path, media_type="text/csv", headers=headers, background=BackgroundTask(folder.cleanup))


def picture(visit: Visit) -> Response:
    drawing = lay_out(_count(visit), visit.get("show") != "number")
    content = fill("picture.svg", chart=drawing, narrowed=narrowing(visit), title=_title(visit), visit=visit)
    return Response(content, media_type="image/svg+xml", headers=attachment(f"{visit.collection} chart.svg"))


def _terms(visit: Visit) -> list[str]:
    return list(dict.fromkeys([*visit.all("term"), *split_terms(visit.get("words"))]))


def _count(visit: Visit, terms: list[str] | None = None, rows: Path | None = None) -> Counts:
    if len(terms := terms or _terms(visit)) > len(COLOURS):
        raise UsageError(f"A chart has room for {len(COLOURS)} topics or words. Leave some out.")
    by = None if visit.get("by", _TOGETHER) == _TOGETHER else visit.get("by")
    return visit.store.count(terms, by=by, rows=rows, **search_options(visit))


def _title(visit: Visit) -> str:
    measure, by = "Number" if visit.get("show") == "number" else "Share", visit.get("by", _TOGETHER)
    period = by.rpartition(":")[2]
    return f"{measure} of documents" + ("" if by == _TOGETHER else f" by {period if period in _PERIODS else by}")


def _by_time(field: FieldSummary) -> str:
    """The period that gives a readable number of points."""
    days = (
        (date.fromisoformat(field.greatest) - date.fromisoformat(field.least)).days
        if field.least and field.greatest
        else 0
    )
    return f"{field.name}:{next((period for period, most in _PERIOD_UP_TO.items() if days <= most), 'year')}"
