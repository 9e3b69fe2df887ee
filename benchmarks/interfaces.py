"""Words per CPU-second through each reader, writer and command, with the default pipeline. Linux only.

    python benchmarks/interfaces.py DATA

As in speed.py, each runs on one note and on many, and the difference gives the rate.
"""

import argparse
import csv
import json
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from speed import CHRONOCAS, Command, measure, ours, sample_notes, usage

WRITERS = ("csv", "parquet", "omop", "html", "inception", "ctakes", "brat", "i2b2", "anafora")
IN_PYTHON = """
import chronocas, pathlib, sys
engine = chronocas.load()
for path in pathlib.Path(sys.argv[1]).iterdir():
    engine(path.read_text(), "2021-06-01")
"""


def from_table(suffix: str) -> Command:
    def command(notes: Path) -> list[object]:
        table = notes.with_suffix(suffix)
        rows = [{"note_id": path.stem, "note_text": path.read_text("utf-8")} for path in sorted(notes.iterdir())]
        with table.open("w", encoding="utf-8", newline="") as file:
            if suffix == ".csv":
                csv.writer(file).writerows([rows[0].keys(), *(row.values() for row in rows)])
            else:
                file.writelines(json.dumps(row) + "\n" for row in rows)
        return [table if part == notes else part for part in ours("clinical", "jsonl")(notes)]

    return command


def on_labelled(output: str, *arguments: object, writes: bool = True) -> Command:
    """A command whose gold is the pipeline's own results, in some format."""

    def command(notes: Path) -> list[object]:
        out, models = notes.with_suffix(".out"), notes.with_suffix(".models")
        shutil.rmtree(models, ignore_errors=True)
        usage(ours("clinical", output)(notes))
        gold = next(out.glob("annotations.jsonl" if output == "jsonl" else f"{output}*"))
        return [CHRONOCAS, arguments[0], gold, *arguments[1:], *(("-o", models) if writes else ())]

    return command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--notes", type=int, default=100)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(1) as other:
        texts = other.submit(sample_notes, arguments.data, arguments.notes).result()
    rows: dict[str, Command] = {
        "Python": lambda notes: [sys.executable, "-c", IN_PYTHON, notes],
        **{f"run, {suffix[1:]} to jsonl": from_table(suffix) for suffix in (".csv", ".jsonl")},
        **{f"run, text to {name}": ours("clinical", name) for name in WRITERS},
        **{
            f"convert, {name} to jsonl": on_labelled(name, "convert", "--to", "jsonl", "--workers", 1)
            for name in ("ctakes", "brat", "i2b2", "anafora")
        },
        "evaluate": on_labelled("jsonl", "evaluate", writes=False),
        "train": on_labelled("jsonl", "train"),
        "train --adapt": on_labelled("jsonl", "train", "--adapt"),
    }
    print(f"{'':28}{'words/CPU-s':>12}{'one note':>12}{'peak MB':>9}")
    for name, command in rows.items():
        rate, cold_start, megabytes = measure(command, texts, 1)
        print(f"{name:28}{rate:12,.0f}{cold_start:10.2f} s{megabytes:9.0f}", flush=True)


if __name__ == "__main__":
    main()
