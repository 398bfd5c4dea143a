"""The plain types of everything that comes out of semgraph. All in `__all__` are exported from `semgraph` too."""

from semgraph.results.counts import ConceptCount
from semgraph.results.explanations import BrowserLink, Candidate, Choice, Explanation
from semgraph.results.findings import (
    Cluster,
    Neighbour,
    Prediction,
    Predictions,
    SimilarChain,
    SimilarDocument,
    SimilarSynset,
)
from semgraph.results.findings import opening as opening
from semgraph.results.hits import Hit, Hits, Match, Term, TermPart, UntaggedWord, WordSense
from semgraph.results.lists import Results
from semgraph.results.own_topics import Suggestion, TopicDetails, TopicImport, TopicSummary
from semgraph.results.reports import IngestReport, Problems
from semgraph.results.statuses import SpaceStatus, Status

__all__ = [
    "BrowserLink",
    "Candidate",
    "Choice",
    "Cluster",
    "ConceptCount",
    "Explanation",
    "Hit",
    "Hits",
    "IngestReport",
    "Match",
    "Neighbour",
    "Prediction",
    "Predictions",
    "Problems",
    "Results",
    "SimilarChain",
    "SimilarDocument",
    "SimilarSynset",
    "SpaceStatus",
    "Status",
    "Suggestion",
    "Term",
    "TermPart",
    "TopicDetails",
    "TopicImport",
    "TopicSummary",
    "UntaggedWord",
    "WordSense",
]
