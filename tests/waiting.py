import time


def wait_until(condition, process=None):
    """The condition's first true value. It is a failure if the process that should bring it about ends first."""
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.stderr and process.stderr.read()
        time.sleep(0.02)
    return result
