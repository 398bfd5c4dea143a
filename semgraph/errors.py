"""The errors that semgraph raises on purpose."""


class SemgraphError(Exception):
    """Something the user can put right. The message names the cause and the cure."""


class UsageError(SemgraphError, ValueError):
    """An argument that can never work, such as an unknown method. The command line exits with status 2."""
