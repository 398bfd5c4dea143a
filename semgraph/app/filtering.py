"""The filters that the search and the chart share, and how a search box is read."""

import re
from dataclasses import dataclass
from functools import cached_property

from semgraph.app.visits import Visit
from semgraph.fields.conditions import quoted_field
from semgraph.results import FieldSummary

MOST_VALUES = 60  # in a list to choose from

_SIGNS = {"is": "=", "from": ">=", "to": "<="}
_ASKING = re.compile(r"(who|whom|whose|what|when|where|which|why|how)\s+\S+\s+\S", re.IGNORECASE)
_PREFIXED = re.compile(r"(text|name|topic):", re.IGNORECASE)
_TERM = re.compile(r'\s*(?:["“]([^"”]+)["”]|([^,]+))')
_LONGEST_PHRASE = 3  # words


@dataclass(frozen=True)
class Filters:
    """An address holds them as `is:hotel=Harbour`, `from:date=2026-01-01` and `to:stars=2`."""

    fields: list[FieldSummary]
    chosen: dict[str, str]

    @classmethod
    def of(cls, visit: Visit) -> "Filters":
        return cls(visit.store.fields(values=MOST_VALUES, collection=visit.collection), chosen_filters(visit))

    @property
    def dates(self) -> list[FieldSummary]:
        return [field for field in self.fields if field.kind == "date" and not field.ambiguous]

    @cached_property
    def categories(self) -> list[FieldSummary]:
        """The fields with few enough values to choose from, or to group by. Those that few documents have come last."""
        fields = [
            field
            for field in self.fields
            if field.kind != "date" and not field.ambiguous and 1 < field.distinct <= MOST_VALUES
            if field.distinct < field.documents or field.documents < 10
        ]
        most = max((field.documents for field in fields), default=0)
        return sorted(fields, key=lambda field: field.documents < most / 2)

    @cached_property
    def foremost(self) -> list[FieldSummary]:
        return [*self.categories[:3], *self.dates[:1]]

    @property
    def others(self) -> list[FieldSummary]:
        return [field for field in self.fields if field not in self.foremost and not field.ambiguous]

    @property
    def scales(self) -> list[FieldSummary]:
        """The categories that are numbers, such as a rating, and so take a range as well as a value."""
        return [field for field in self.categories if field.kind == "number" and field.distinct > 2]

    @property
    def groupable(self) -> list[FieldSummary]:
        """The categories, and the text fields with many values that repeat."""
        many = [field for field in self.others if field.kind == "text" and field.distinct < field.documents]
        return [*self.categories, *(field for field in many if field not in self.categories)]

    @property
    def has_others_set(self) -> bool:
        return any(map(self.is_set, self.others)) or any(map(self.has_range, self.scales))

    def has_range(self, field: FieldSummary) -> bool:
        return f"from:{field.name}" in self.chosen or f"to:{field.name}" in self.chosen

    def is_set(self, field: FieldSummary) -> bool:
        return f"is:{field.name}" in self.chosen or self.has_range(field)


def chosen_filters(visit: Visit) -> dict[str, str]:
    return {name: value for name, value in visit.parameters() if ":" in name and name.partition(":")[0] in _SIGNS}


def narrowing(visit: Visit, with_exclusions: bool = True) -> list[str]:
    """All that leaves documents out, in words."""
    words = [
        f"{name.partition(':')[2]} {name.partition(':')[0]} {value}" for name, value in chosen_filters(visit).items()
    ]
    if with_exclusions:
        words += [f"without {term}" for term in split_terms(visit.get("without"))]
    return [*words, "no denials"] if visit.get("denied") else words


def conditions(visit: Visit) -> list[str]:
    parts = ((*name.split(":", 1), value) for name, value in chosen_filters(visit).items())
    return [f'{quoted_field(field)}{_SIGNS[sign]}"{value}"' for sign, field, value in parts]


def split_terms(typed: str) -> list[str]:
    """Commas part the terms, except between quotes."""
    return [term for quoted, bare in _TERM.findall(typed) if (term := (quoted or bare).strip())]


def join_terms(terms: list[str]) -> str:
    return ", ".join(f'"{term}"' if "," in term else term for term in terms)


def is_question(typed: str) -> bool:
    terms = split_terms(typed)
    if any(map(_PREFIXED.match, terms)) or typed.startswith(('"', "“")):
        return False
    is_long = any(len(term.split(" -")[0].split()) > _LONGEST_PHRASE for term in terms)
    return typed.endswith("?") or is_long or bool(_ASKING.match(typed))
