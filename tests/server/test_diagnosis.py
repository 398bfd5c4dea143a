import pytest

from semgraph.server.diagnosis import explain

STAMP = "2026-01-01 12:00:00.000+0000"


@pytest.mark.parametrize(
    ("log", "cause", "cure"),
    [
        (
            f"{STAMP} INFO  Started.\nTerminating due to java.lang.OutOfMemoryError: Java heap space\n",
            "Terminating due to OutOfMemoryError: Java heap space",
            "Set SEMGRAPH_SERVER_MB to most of",
        ),
        (
            f"{STAMP} ERROR Failed to start Neo4j.\nCaused by: java.io.IOException: No space left on device\n",
            "IOException: No space left on device",
            "disk space",
        ),
        (
            "Caused by: org.neo4j.OuterException: vague\n\tat a.B.c\nCaused by: java.io.EOFException: the root.\n",
            "EOFException: the root",
            "semgraph restore",
        ),
        (
            f"{STAMP} INFO  Started.\n{STAMP} ERROR Client triggered an unexpected error\n",
            "it logged no error, so it was probably killed, as happens when memory runs out",
            "again",
        ),
    ],
    ids=["heap", "disk", "root-cause", "survived-error"],
)
def test_the_log_gives_cause_and_cure(log, cause, cure):
    found_cause, found_cure = explain(log)
    assert found_cause == cause
    assert cure in found_cure
