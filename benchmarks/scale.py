"""Peak memory on a small and a large corpus, and what a second worker gains. It needs Linux, and two idle cores.

    python benchmarks/scale.py NOTES... [--text-column NAME] [--words N] [--sizes N N] [-d DESCRIPTOR] [--to FORMATS]

The notes are cut to `--words` and repeated.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem

NOTES_PER_PATIENT = 10
COMMAND = [sys.executable, "-c", "from chronocas.cli import main; main()", "run"]


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    disk_bytes: int


def write_corpus(texts: list[str], size: int, path: Path) -> int:
    """Repeat the texts, and return the number of words. Each patient's notes lie far apart, so they must be sorted."""
    words = 0
    with path.open("w") as file:
        for number, text in enumerate(islice(cycle(texts), size)):
            # A word of its own in each note shows up any cache that grows without bound.
            text = f"{text}\nAccession A{number}."
            person, day = number % max(1, size // NOTES_PER_PATIENT), date(2020, 1, 1) + timedelta(number % 997)
            note = {"note_id": f"n{number}", "person_id": f"p{person}", "note_date": str(day), "note_text": text}
            file.write(json.dumps(note) + "\n")
            words += len(text.split())
    return words


def memory_of(pid: int) -> int:
    """The proportional set size of a process and its children, in which the pages that they share count once."""
    with suppress(OSError, IndexError):
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0]) * 1024
        return own + sum(
            memory_of(int(child)) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        )
    return 0


def measure(corpus: Path, options: list[str]) -> Measured:
    with tempfile.TemporaryDirectory() as out:
        began, before, peak = time.perf_counter(), os.times(), 0
        with subprocess.Popen([*COMMAND, corpus, "-o", out, *options], stderr=subprocess.PIPE, text=True) as process:
            while process.returncode is None:
                peak = max(peak, memory_of(process.pid))
                with suppress(subprocess.TimeoutExpired):
                    _, report = process.communicate(timeout=0.5)
        seconds, after = time.perf_counter() - began, os.times()
        if process.returncode:
            sys.exit(report)
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Measured(seconds, cpu, peak, sum(path.stat().st_size for path in Path(out).rglob("*")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="+", type=Path)
    parser.add_argument("--text-column", default="note_text")
    parser.add_argument("--words", type=int, default=150)
    parser.add_argument("--sizes", nargs=2, type=int, default=[5_000, 50_000])
    parser.add_argument("-d", "--descriptor", default="clinical")
    parser.add_argument("--to", default="timeline")
    arguments, passed_on = parser.parse_known_args()
    sources = read_inputs(arguments.notes, Registry(), ReadOptions(columns={"note_text": arguments.text_column}))
    texts = [source.load(default_typesystem()).sofa_string for source in sources]
    opening = re.compile(rf"(\s*\S+){{0,{arguments.words}}}")
    texts = [opening.match(text)[0] for text in texts]
    options = ["-d", arguments.descriptor, "--to", arguments.to, *passed_on]
    small, large = arguments.sizes

    print("| Notes | Words | Workers | Seconds | CPU seconds | Peak memory, MB | Disk, MB |\n" + "|---:" * 7 + "|")
    runs = []
    for size, workers in ((small, 1), (small, 2), (large, 2)):
        with tempfile.TemporaryDirectory() as folder:
            corpus = Path(folder, "notes.jsonl")
            words = write_corpus(texts, size, corpus)
            runs.append(run := measure(corpus, [*options, "--workers", str(workers)]))
        figures = size, words, workers, run.seconds, run.cpu_seconds, run.peak_bytes / 1e6, run.disk_bytes / 1e6
        print("| " + " | ".join(f"{figure:,.0f}" for figure in figures) + " |", flush=True)
    one, two, many = runs
    million = 1e6 / large
    print(f"\nTwo workers are {one.seconds / two.seconds:.2f} times as fast as one.")
    print(f"The peak at {large:,} notes is {many.peak_bytes / two.peak_bytes:.2f} times that at {small:,}.")
    print(f"A million such notes need {many.cpu_seconds * million / 3600:.1f} CPU hours", end=" ")
    print(f"and {many.disk_bytes * million / 1e9:.1f} GB of disk.")
    print(
        f"That is {words / many.cpu_seconds:,.0f} words a CPU-second, and {many.disk_bytes / words:.0f} bytes a word."
    )


if __name__ == "__main__":
    main()
