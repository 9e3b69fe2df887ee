"""`POST /annotate` beside the Python API, one note at a time over a kept connection. Linux only.

python benchmarks/server.py ../shared/data
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path

from speed import CHRONOCAS, sample_notes

import chronocas


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def report(name: str, annotate: Callable[[dict[str, str]], object], process: int, texts: list[str]) -> None:
    notes = [{"note_id": "note", "note_text": text, "note_date": "2021-06-01"} for text in texts]
    annotate(notes[0])
    waits, before = [], cpu_seconds(process)
    for note in notes:
        start = time.perf_counter()
        annotate(note)
        waits.append(time.perf_counter() - start)
    spent, words = cpu_seconds(process) - before, sum(len(text.split()) for text in texts)
    print(f"{name:10} {words / spent:8,.0f} words a CPU-second {1000 * spent / len(notes):6.1f} CPU-ms a note", end="")
    print(f"   median wait {1000 * statistics.median(waits):.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--notes", type=int, default=200)
    arguments = parser.parse_args()
    texts = sample_notes(arguments.data, arguments.notes)
    print(f"{len(texts)} notes of {statistics.mean(len(text.split()) for text in texts):.0f} words on average")
    report("Python", chronocas.load().annotate, os.getpid(), texts)

    with subprocess.Popen([CHRONOCAS, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        port = next(found[1] for line in server.stderr if (found := re.match(r"Listening on \S+:(\d+)", line)))
        connection = HTTPConnection("127.0.0.1", int(port))

        def post(note: dict[str, str]) -> object:
            connection.request("POST", "/annotate", json.dumps(note).encode(), {"Content-Type": "application/json"})
            reply = json.load(connection.getresponse())
            server.stderr.readline()  # The request's line in the log, or the pipe would fill.
            return reply["events"]

        try:
            report("/annotate", post, server.pid, texts)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
