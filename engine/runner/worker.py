"""A worker process, and the parent's handle on it.

For each note the parent sends a Source, and the worker answers Loaded. The parent then sends the stem of the note's
files, or None if the note is not wanted, and the worker answers Done. Either answer may be an error instead.
"""

import ctypes
import gc
import multiprocessing
import os
import pickle
import signal
import sys
from multiprocessing.connection import Connection
from typing import Any

from threadpoolctl import threadpool_limits

from chronocas.engine.errors import ChronocasError
from chronocas.engine.faults import type_and_place
from chronocas.engine.runner.job import Job, StoppedError

# A fork starts in milliseconds and shares the parent's models. Elsewhere it is unsafe, and each worker loads its own.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_PR_SET_PDEATHSIG = 1


class Worker:
    def __init__(self, job: Job) -> None:
        context: Any = multiprocessing.get_context(START_METHOD)
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(job, theirs, os.getpid()), daemon=True)
        self.process.start()
        theirs.close()

    def send(self, message: object) -> None:
        try:
            self.connection.send(message)
        except ConnectionError:
            self.process.kill()  # `receive` will report it.

    def receive(self) -> Any:
        try:
            return pickle.loads(self.connection.recv_bytes())
        except (EOFError, OSError):
            self.process.join(timeout=1)
            code = self.stop()
            cause = f"signal {-code} ({signal.strsignal(-code)})" if code < 0 else f"exit status {code}"
            return ChronocasError("worker-died", f"Its worker ended with {cause}. It crashed, or ran out of memory.")

    @property
    def stopped(self) -> bool:
        return bool(self.connection.closed)

    def stop(self) -> int:
        self.process.kill()
        self.process.join()
        self.connection.close()
        return int(self.process.exitcode)


def _serve(job: Job, connection: Connection, parent: int) -> None:
    follow_parent(parent)
    try:
        job.load_models()
    except ChronocasError as error:
        connection.send(StoppedError(error.code, error.message))
        return
    threadpool_limits(1)  # The cores are already shared out among workers.
    gc.freeze()  # Otherwise each collection walks the models, and copies the pages that they share.
    gc.set_threshold(20_000)
    connection.send(None)
    try:
        while True:
            _do_note(job, connection)
    except (EOFError, ConnectionError):
        return


def _do_note(job: Job, connection: Connection) -> None:
    sent = connection.recv_bytes()
    try:
        cas, loaded, remarks = job.read(pickle.loads(sent))
        connection.send(loaded)
        if (stem := connection.recv()) is not None:
            connection.send(job.finish(cas, stem, remarks))
    except ChronocasError as error:
        connection.send(error if isinstance(error, StoppedError) else ChronocasError(error.code, error.message))
    except Exception as error:
        connection.send(ChronocasError("note-failed", f"It raised {type_and_place(error)}."))


def follow_parent(parent: int) -> None:
    """After kill -9, a worker must not linger, or write into a folder that the next run has taken."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != parent:
            os._exit(1)
