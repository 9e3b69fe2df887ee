"""Sharing notes out among workers, so that one that raises, hangs or crashes costs only itself.

The standard library's pools cannot end one task, and do not know which task a dead worker had.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Source
from chronocas.engine.runner.job import Done, Job, Loaded, StoppedError
from chronocas.engine.runner.worker import Worker

TIME_LIMIT = 600.0  # Seconds for one note.
_LARGE_AFTER = 0.5  # Seconds. Input that one worker finishes sooner is not worth another's cold caches.
_LOOK_EVERY = 0.25  # Seconds.


@dataclass
class Task:
    number: int  # Its place in the input.
    name: str
    loaded: Loaded | None = None
    stem: str | None = None
    outcome: Done | ChronocasError | None = None  # None, once finished, if it was not wanted.
    deadline: float | None = None  # Set while its worker is busy with it.


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """With no `size`, it starts with one worker, and takes every core if the input proves large."""

    def __init__(self, job: Job, size: int | None = None, time_limit: float = TIME_LIMIT) -> None:
        self._job = job
        self._size = size
        self._time_limit = time_limit
        self._began = time.monotonic()
        self._starting: list[Worker] = []
        self._idle: list[Worker] = []
        self._busy: dict[Worker, Task] = {}
        self._unclaimed: deque[tuple[Worker, Task]] = deque()
        self._finished: deque[Task] = deque()

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in (*self._starting, *self._idle, *self._busy):
            worker.stop()

    def run(self, sources: Iterable[Source], claim: Callable[[Task], str | None]) -> Iterator[Task]:
        """Each note's task, once it is finished.

        `claim` gives a loaded note's file stem, or None to skip it. It sees the notes in the order of the input, so
        its answers do not depend on the number of workers.
        """
        numbered = enumerate(sources)
        waiting = next(numbered, None)
        self._began = time.monotonic()
        while waiting or self._busy or self._finished:
            while waiting and (worker := self._free_worker()):
                number, source = waiting
                task = self._busy[worker] = Task(number, source.name)
                self._unclaimed.append((worker, task))
                self._send(worker, source)
                waiting = next(numbered, None)
            # The caller stores results only now, when the workers have something to get on with.
            while self._finished:
                yield self._finished.popleft()
            if waiting or self._busy:
                self._listen()
                self._claim_in_order(claim)

    def _free_worker(self) -> Worker | None:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
            worker.stop()
        size = self._size or (available_cores() if time.monotonic() - self._began > _LARGE_AFTER else 1)
        if len(self._busy) + len(self._starting) < size:
            self._starting.append(Worker(self._job))
        return None

    def _send(self, worker: Worker, message: object) -> None:
        self._busy[worker].deadline = time.monotonic() + self._time_limit
        worker.send(message)

    def _listen(self) -> None:
        working = [worker for worker, task in self._busy.items() if task.deadline]
        ready = wait([worker.connection for worker in (*self._starting, *working)], _LOOK_EVERY)
        for worker in [worker for worker in self._starting if worker.connection in ready]:
            if error := worker.receive():
                raise StoppedError(error.code, f"A worker could not start. {error.message}")
            self._starting.remove(worker)
            self._idle.append(worker)
        now = time.monotonic()
        for worker in working:
            if worker.connection in ready:
                self._take(worker, worker.receive())
            elif now > (self._busy[worker].deadline or now):
                worker.stop()
                problem = f"It was not done within {self._time_limit:g} seconds. Split it, or raise --time-limit."
                self._take(worker, ChronocasError("timed-out", problem))

    def _take(self, worker: Worker, answer: Any) -> None:
        task = self._busy[worker]
        task.deadline = None
        if isinstance(answer, StoppedError):
            raise answer
        if isinstance(answer, Loaded):
            task.loaded = answer
        else:
            task.outcome = answer
            self._release(worker)

    def _claim_in_order(self, claim: Callable[[Task], str | None]) -> None:
        while self._unclaimed and self._unclaimed[0][1].deadline is None:
            worker, task = self._unclaimed.popleft()
            if task.loaded:
                task.stem = claim(task)
                self._send(worker, task.stem)
                if task.stem is None:
                    self._release(worker)

    def _release(self, worker: Worker) -> None:
        self._finished.append(self._busy.pop(worker))
        if not worker.stopped:
            self._idle.append(worker)
