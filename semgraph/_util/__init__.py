"""Plumbing that every part may use: the cache, downloads, progress, files, threads and child processes."""
