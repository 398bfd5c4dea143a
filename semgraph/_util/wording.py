"""Numbers and lists as a message words them."""

from collections.abc import Sequence


def counted(number: int, noun: str = "document") -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Sequence[str], most: int | None, separator: str = ", ") -> str:
    """The first `most` items, and how many more there are."""
    shown = items[:most]
    return separator.join(shown) + (f" and {len(items) - len(shown):,} more" if len(shown) < len(items) else "")
