"""Who reads and annotates a stream of documents: threads, processes of this machine, or a Dask cluster."""

from contextlib import closing

from semgraph._util.extras import needs
from semgraph.pipeline.workers.in_process import Workers

__all__ = ["Workers", "open_workers"]


def open_workers(scheduler: str | None, processes: bool = True) -> closing[Workers]:
    """The workers of the Dask scheduler at this address, or with none, this machine's."""
    if scheduler is None:
        from semgraph.pipeline.workers.multicore import LocalWorkers

        return closing(LocalWorkers() if processes else Workers())
    with needs("dask[distributed]", "--scheduler"):
        from semgraph.pipeline.workers.dask_cluster import DaskWorkers
    return closing(DaskWorkers(scheduler))
