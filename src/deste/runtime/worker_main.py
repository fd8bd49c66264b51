"""One worker process. It does the server's jobs from standard input, and ends when that closes."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from deste.runtime import logging


def main() -> None:
    # Ctrl+C reaches the whole process group, and the server stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    logging.configure()
    # Nothing that a library prints may land among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_jobs, args=(jobs,), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            function, args = pickle.loads(jobs.get())
            answer = pickle.dumps(function(*args))
            answers.write(len(answer).to_bytes(4) + answer)
            answers.flush()
    os._exit(0)


def _read_jobs(jobs: SimpleQueue[bytes]) -> None:
    """On a thread, so that the server's death is noticed in the middle of a long job, such as compiling."""
    # Not sys.stdin, whose lock this thread would be holding when a failed job ends the interpreter.
    with os.fdopen(os.dup(0), "rb") as pipe:
        while size := int.from_bytes(pipe.read(4)):
            jobs.put(pipe.read(size))
    os._exit(0)


if __name__ == "__main__":
    main()
