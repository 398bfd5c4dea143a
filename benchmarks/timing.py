"""What the speed benchmarks share: texts, timing a call or a process, interleaved medians, and rows of ratios."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from typing import NamedTuple

# For another checkout's Python, which must not find this one's code.
WITHOUT_PYTHONPATH = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


class Usage(NamedTuple):
    """What a process took. `megabytes` is its peak, which is never reported below its parent's: measure it early."""

    seconds: float
    cpu_seconds: float
    megabytes: float


def read_texts(files, count=None):
    """The texts of the files, or `count` of them. If the files have fewer, they repeat."""
    from semgraph.loaders.documents import read_documents
    from semgraph.records import Record

    texts = (item.text for item in read_documents(files) if isinstance(item, Record))
    return list(texts if count is None else islice(cycle(texts), count))


def count_words(texts):
    return sum(len(text.split()) for text in texts)


def seconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return clock() - start


def medians(*works, rounds, clock=time.perf_counter):
    """Each work's median time. They take turns, after a round to warm up, so that all meet the same conditions."""
    times = [[seconds(work, clock) for work in works] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def cpu_clock():
    """A clock for a busy machine: the processor time of this process and of its children that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def process(*arguments, python=sys.executable, env=None, stdout=subprocess.DEVNULL):
    """Run Python, without the current folder on its path, and return its `Usage`. A failure ends the benchmark."""
    command = [str(python), "-P", *map(str, arguments)]
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=errors, env=env)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - start
        if child.returncode:
            errors.seek(0)
            sys.exit(f"This failed: {' '.join(command)}\n{errors.read().decode(errors='replace')[-2000:]}")
    return Usage(
        elapsed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    )


def report_heading():
    print(f"{'work / baseline':52}{'ours':>9}    {'baseline':>9}    {'ratio':>7}  aim")


def report(work, ours, baseline, ratio, aim="", unit="s"):
    print(f"{work:52}{ours:9.3f} {unit:3}{baseline:9.3f} {unit:3}{ratio:7.2f}  {aim}", flush=True)
