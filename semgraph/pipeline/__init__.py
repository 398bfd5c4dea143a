"""The annotator, and running it on threads, processes or Dask."""
