"""Short model-written documents on six topics, rich in ambiguous words."""

from pathlib import Path

SAMPLES = Path(__file__).with_name("documents.jsonl")
