"""Numbers as people write them: `1,200.50`, `1.200,50`, `£30`, `(30)`, `12%`."""

import math
import re
from decimal import Decimal

Number = int | float

_CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|kr\.?|zł)"
_MINUS = "-−–"
_NUMBER = re.compile(
    rf"(?P<sign>[{_MINUS}+(]?) ?{_CURRENCY}? ?(?P<late_sign>[{_MINUS}(]?) ?(?P<digits>[0-9.,][0-9.,'’ ]*?)"
    rf"(?P<exponent>[eE][-+]?[0-9]{{1,3}})?(?P<last_sign>-?) ?(?:%|{_CURRENCY})? ?(?P<bracket>\)?)"
)
_WITH_MARK = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group}'’ ][0-9]{{2,3}})*[{group}'’ ][0-9]{{3}})(?:[{mark}][0-9]+)?"
    )
    for mark, group in (".,", ",.")
}


def number_readings(text: str) -> dict[str, Number]:
    """What the text means under each decimal mark that fits it. `1,200` fits both, and a word fits neither."""
    if not (found := _NUMBER.fullmatch(text)):
        return {}
    digits, signs = found["digits"], found["sign"] + found["late_sign"] + found["last_sign"]
    if len(signs) > 1 or (signs == "(") != bool(found["bracket"]):
        return {}
    sign = "" if signs in ("", "+") else "-"
    exact = {
        mark: Decimal(sign + re.sub(f"[^0-9{mark}]", "", digits).replace(mark, ".") + (found["exponent"] or ""))
        for mark, pattern in _WITH_MARK.items()
        if pattern.fullmatch(digits)
    }
    return {mark: _native(number) for mark, number in exact.items() if math.isfinite(number)}


def _native(number: Decimal) -> Number:
    """An integer if it is whole and Neo4j can hold it."""
    return int(number) if abs(number) < 2**63 and number == int(number) else float(number)
