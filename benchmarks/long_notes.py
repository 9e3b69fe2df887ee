"""CPU time and peak memory for one note of growing length, from text to XMI and from that XMI again. Linux only.

    python benchmarks/long_notes.py [--sizes 250000 2000000] [--only dates]

Both should grow in step with the length, once the cost of an empty note is taken off.
"""

import argparse
import re
import tempfile
from datetime import date, timedelta
from itertools import count, islice
from pathlib import Path

from speed import CHRONOCAS, Usage, usage

from chronocas.engine.pipeline import LONGEST_NOTE
from chronocas.resources.recipes.corpus import labelled_notes


def texts() -> dict[str, str]:
    prose = "\n".join(note.text for note in labelled_notes(None))
    days = (date(1960, 1, 1) + timedelta(number) for number in count())
    entries = [f"{day:%m/%d/%Y} fever and cough" for day in islice(days, 20_000)]
    return {
        "notes end to end": prose,
        "no punctuation": " ".join(re.findall(r"[a-z]+", prose.lower())) + " ",
        "dates, one to a line": "".join(f"{entry}.\n" for entry in entries),
        "dates, no punctuation": " ".join(entries) + " ",
    }


def runs(text: str) -> tuple[Usage, Usage]:
    with tempfile.TemporaryDirectory() as scratch:
        note, first, second = (Path(scratch, name) for name in ("note.txt", "first", "second"))
        note.write_text(text, encoding="utf-8")
        run = [CHRONOCAS, "run", "--date", "2021-06-01", "--to", "xmi,timeline"]
        return usage([*run, note, "-o", first]), usage([*run, first, "-o", second])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", type=int, default=[LONGEST_NOTE // 8, LONGEST_NOTE])
    parser.add_argument("--only", default="", help="Run only the texts whose names hold this.")
    arguments = parser.parse_args()
    cases = {("empty", 0): ""}
    for name, text in texts().items():
        if arguments.only in name:
            cases |= {(name, size): (text * (size // len(text) + 1))[:size] for size in arguments.sizes}
    print("| Text | Characters | CPU seconds | Peak, MB | From its XMI: CPU seconds | Peak, MB |\n|---|" + "---:|" * 5)
    for (name, size), text in cases.items():
        figures = " | ".join(f"{run.cpu:.1f} | {run.megabytes:,.0f}" for run in runs(text))
        print(f"| {name} | {size:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
