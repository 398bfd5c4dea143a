"""Numbers as people write them: `1,200.50`, `1.200,50`, `£30`, `(30)`, `12%`."""

import re
from collections.abc import Iterable
from decimal import Decimal

from semgraph.errors import SemgraphError

_CURRENCY = r"(?:[$£€¥₹]|USD|EUR|GBP)"
_NUMBER = re.compile(
    rf"(?P<sign>[-−+(]?) ?{_CURRENCY}? ?(?P<late_sign>-?)(?P<digits>[0-9.,][0-9.,'’ ]*?)"
    rf"(?P<exponent>[eE][-+]?[0-9]{{1,3}})? ?(?:%|{_CURRENCY})?\)?"
)
_WITH_MARK = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'’ ][0-9]{{2,3}})*[{group}'’ ][0-9]{{3}})(?:[{mark}][0-9]+)?"
    )
    for mark, group in (".,", ",.")
}


def number_readings(text: str) -> dict[str, Decimal]:
    """What the text means under each decimal mark that fits it. `1,200` fits both, and a word fits neither."""
    if not (found := _NUMBER.fullmatch(text)):
        return {}
    digits, sign = found["digits"], "-" * (found["sign"] + found["late_sign"] not in ("", "+"))
    return {
        mark: Decimal(sign + re.sub(f"[^0-9{mark}]", "", digits).replace(mark, ".") + (found["exponent"] or ""))
        for mark, pattern in _WITH_MARK.items()
        if pattern.fullmatch(digits)
    }


def read_numbers(field: str, texts: Iterable[str]) -> dict[str, Decimal]:
    """The texts that are numbers. One such as `2,5` shows that the column has decimal commas."""
    readings = {text: found for text in texts if (found := number_readings(text))}
    proofs = {mark: text for text, found in readings.items() if len(found) == 1 for mark in found}
    unclear = next((text for text, found in readings.items() if len(set(found.values())) > 1), None)
    if unclear and len(proofs) > 1:
        raise SemgraphError(
            f"The field {field!r} has both {proofs['.']!r} and {proofs[',']!r}, so {unclear!r} could be read in two "
            "ways. Use one decimal mark throughout, and ingest the file again with --sync."
        )
    mark = next(iter(proofs), ".")
    return {text: found[mark] if mark in found else next(iter(found.values())) for text, found in readings.items()}
