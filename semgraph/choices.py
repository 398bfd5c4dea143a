"""The names of the methods and their defaults. Light enough for the command line to import at once."""

from collections.abc import Collection

from semgraph.errors import UsageError

FITTED_METHODS = ("context", "fast")
METHODS = (*FITTED_METHODS, "first", "mssa", "mssa-d", "bsd")
CHAIN_METHODS = ("threads", "fllc2", "fxlc2", "flc", "f2f", "fxlc")
CHUNK_SIZES = {"fxlc2": 2, "f2f": 4, "fxlc": 4}  # the chain methods that cut the text into chunks, and their sizes
REPRESENTATIONS = ("combined", "embedding", "mean", "counts", "tfidf", "dispersion")
BASELINES = ("words", "bow", "lda", "word-mean", "pv-dbow", "minilm", "nouns", "first-senses", "bsd-senses")
CLASSIFY_FEATURES = ("combined", "embedding", "words", "bow")  # what each evaluation compares unless told
CLUSTER_FEATURES = ("embedding", "tfidf", "words")
CLASSIFIERS = ("knn", "svm", "logistic", "forest", "bayes")
LINKAGES = ("single", "average", "complete")
CLUSTER_METHODS = ("kmeans", *LINKAGES)
EMBEDDING_KINDS = ("synset2vec", "chains2vec", "doc2vec")
WORD_METRICS = ("avgsim", "maxsim", "globalsim")
CONTEXT_METRICS = ("avgsimc", "maxsimc")
SENSE_MEASURES = ("cosine", "wu-palmer", "jiang-conrath", "tversky", "zhou")
EXPORT_FORMATS = ("jsonl", "csv", "graphml", "tokens")
PLOTS = ("concepts", "dispersion", "map", "confusion")
SIMILAR_KINDS = ("documents", "chains", "synsets")
ANNOTATOR_ARGUMENTS = ("method", "chains", "chain_size", "vectors", "corrections")
ENGINES = ("neo4j", "local")
EVALUATION_SETTINGS = ("given", "raw", "text")

DEFAULT_METHOD = "context"
DEFAULT_CHAINS = "threads"
DEFAULT_COLLECTION = "default"
BUILTIN_VECTORS = "builtin"
DEFAULT_NEIGHBOURS = 35
DEFAULT_CLUSTERS = 5
DEFAULT_MIN_CONFIDENCE = 0.25


def one_of(choices: Collection[str], value: str, what: str) -> str:
    if value not in choices:
        raise UsageError(f"There is no {what} {value!r}. Choose one of: {', '.join(choices)}.")
    return value


def chunk_size(chains: str, size: int | None) -> int | None:
    """The size of chunk that a chain method will use, if it has one."""
    one_of(CHAIN_METHODS, chains, "chain method")
    if size is not None and chains not in CHUNK_SIZES:
        raise UsageError(f"{chains} has no chain size. Leave it out, or use {' or '.join(CHUNK_SIZES)}.")
    return CHUNK_SIZES.get(chains) if size is None else at_least(1, size, "The chain size")


def at_least(least: int, value: int, what: str) -> int:
    if value < least:
        raise UsageError(f"{what} must be at least {least}, not {value}.")
    return value
