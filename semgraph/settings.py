"""The names of the methods and their defaults. Light enough for the command line to import at once."""

from collections.abc import Collection

from semgraph.errors import UsageError

FITTED_METHODS = ("context", "fast")
METHODS = (*FITTED_METHODS, "first", "mssa", "mssa-d")
CHAIN_METHODS = ("fllc2", "fxlc2")
CHUNK_SIZES = {"fxlc2": 2}  # the chain methods that cut the text into chunks, and their default sizes
ENGINES = ("neo4j", "local")
EVALUATION_SETTINGS = ("given", "raw", "text")

DEFAULT_METHOD = "context"
DEFAULT_CHAINS = "fllc2"
DEFAULT_COLLECTION = "default"
DEFAULT_MIN_CONFIDENCE = 0.25


def one_of(choices: Collection[str], value: str, what: str) -> str:
    if value not in choices:
        raise UsageError(f"There is no {what} {value!r}. Choose one of: {', '.join(choices)}.")
    return value


def at_least(least: int, value: int, what: str) -> int:
    if value < least:
        raise UsageError(f"{what} must be at least {least}, not {value}.")
    return value
