"""A worker process with pipes of its own, so that each side reads the other's death as their end.

Python's and loky's pools share one pipe, and wait forever for the rest of an answer whose sender was killed.
"""

import os
import pickle
import subprocess
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from semgraph._util.child_python import child_python
from semgraph.errors import SemgraphError

_ANSWER_FOLLOWS = b"semgraph's answer\n"  # sets it apart from whatever Python printed as it started


class PipedProcess:
    """It runs one task at a time, and leaves Ctrl-C to its parent."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            **child_python("-m", __name__, OPENBLAS_NUM_THREADS="1", SEMGRAPH_THREADS="1"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )

    def run(self, task: Callable[[], Any]) -> Any:
        tasks, answers = self._process.stdin, self._process.stdout
        assert tasks and answers
        try:
            pickle.dump(pickle.dumps(task), tasks)
            tasks.flush()
            for line in answers:
                if line.endswith(_ANSWER_FOLLOWS):
                    break
            answer = pickle.load(answers)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise SemgraphError(
                "A process that was annotating died, as happens when memory runs out. "
                "Unless it printed another cause above, free some memory and run this again."
            ) from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def kill(self) -> None:
        """This also ends a `run` that is waiting."""
        self._process.kill()

    def close(self) -> None:
        self._process.communicate()


def _serve() -> None:
    tasks: SimpleQueue[bytes] = SimpleQueue()
    with suppress(OSError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # what a task prints must stay out of the answers
        threading.Thread(target=_receive, args=(_take_standard_input(), tasks), daemon=True).start()
        while True:
            try:
                answer = pickle.loads(tasks.get())()
            except Exception as error:
                error.add_note(f"On a worker: {traceback.format_exc()}")
                answer = error
            answers.write(_ANSWER_FOLLOWS + pickle.dumps(answer))
            answers.flush()


def _take_standard_input() -> int:
    """Move it to another descriptor. On Windows, importing NumPy blocks while a thread reads descriptor 0."""
    duplicate = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return duplicate


def _receive(descriptor: int, tasks: SimpleQueue[bytes]) -> None:
    """End the worker with its input, even in mid-task: nobody is left to take the answer."""
    try:
        with os.fdopen(descriptor, "rb", closefd=False) as pipe:
            while True:
                tasks.put(pickle.load(pipe))
    finally:
        os._exit(0)


if __name__ == "__main__":
    _serve()
