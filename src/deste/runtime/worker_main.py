"""One worker process. It does the server's jobs from standard input, and ends when that closes."""

import os
import pickle
import signal
import sys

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
    try:
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            answer = pickle.dumps(function(*args))
            answers.write(len(answer).to_bytes(4) + answer)
            answers.flush()
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main()
