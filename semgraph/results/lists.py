"""The list that results come in."""

from typing import TYPE_CHECKING, Generic, TypeVar, get_args

if TYPE_CHECKING:
    import pandas

Row = TypeVar("Row")


class Results(list[Row], Generic[Row]):
    """A list of dataclasses or dicts, which Jupyter shows as a table."""

    def to_frame(self) -> "pandas.DataFrame":
        """Tabulate the results. It needs pandas.

        Returns:
            A frame with a row for each result.

        Example:
            store.search("animal.n.01").to_frame()
        """
        from semgraph.views.frames import to_frame

        return to_frame(self, *get_args(getattr(self, "__orig_bases__", [None])[0])[:1])

    def _repr_html_(self) -> str:
        from semgraph.views.frames import table_html

        return table_html(self, getattr(self, "total", None))
