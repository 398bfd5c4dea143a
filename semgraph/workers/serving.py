"""A worker process: it runs the tasks that arrive on standard input, until its parent closes that or dies."""

import os
import pickle
import sys
import traceback
from contextlib import suppress


def serve() -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError), os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # what a library prints must stay out of the answers
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                answer = task()
            except Exception as error:
                error.add_note(f"On a worker: {traceback.format_exc()}")
                answer = error
            answers.write(pickle.dumps(answer))
            answers.flush()


if __name__ == "__main__":
    serve()
