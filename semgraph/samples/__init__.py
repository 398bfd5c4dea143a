"""Model-written samples: short documents on six topics, rich in ambiguous words, and a table of hotel reviews."""

from pathlib import Path

SAMPLES = Path(__file__).with_name("documents.jsonl")
REVIEWS = Path(__file__).with_name("reviews.csv")
