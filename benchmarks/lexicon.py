"""The cost of the open lexicon, and of one built from a generated UMLS release. Linux only.

python benchmarks/lexicon.py ../shared/data [--terms 4600000] [--keep FOLDER]
"""

import argparse
import random
import re
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from speed import CHRONOCAS, sample_notes, usage, write_notes

import chronocas
from annotators import time_steps  # noqa: TID251  The benchmark beside this one.
from chronocas.annotators.lexicon.store import OPEN_LEXICON, Store

TYPES = ("T047", "T184", "T121", "T059", "T061", "T023")


def generate_release(folder: Path, words: list[str], terms: int) -> None:
    """Terms are drawn from the notes' own words, so that every word begins some and no lookup ends early."""
    chance = random.Random(0)
    with (folder / "MRCONSO.RRF").open("w") as names, (folder / "MRSTY.RRF").open("w") as types:
        for number in range(terms):
            cui, synonym = divmod(number, 3)
            if not synonym:
                types.write(f"C{cui:07}|{chance.choice(TYPES)}|||||\n")
            term = " ".join(chance.choices(words, k=1 if chance.random() < 0.001 else chance.randint(2, 6)))
            names.write(f"C{cui:07}|ENG|{'S' if synonym else 'P'}|L1|PF|S1|Y|A{number}||||MSH|PT|1|{term}|0|N||\n")


def mapped(process: int | str, file: Path) -> Counter[str]:
    """Megabytes of the file in a process and its descendants. `Pss` divides a page among those that share it."""
    sizes: Counter[str] = Counter()
    with suppress(FileNotFoundError, ProcessLookupError):  # It has ended.
        for mapping in Path(f"/proc/{process}/smaps").read_text().split(f" {file}\n")[1:]:
            for name in ("Rss", "Pss"):
                sizes[name] += int(mapping.partition(f"\n{name}:")[2].split()[0]) / 1000
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            sizes = sum((mapped(child, file) for child in children.read_text().split()), sizes)
    return sizes


def report_opening(lexicon: Path) -> None:
    start = time.process_time()
    store = Store(lexicon)
    store.find("chest")
    print(
        f"{lexicon.name}: {lexicon.stat().st_size / 1e6:.1f} MB. Opening it and finding a word take "
        f"{1000 * (time.process_time() - start):.1f} ms, and map {mapped('self', lexicon)['Rss']:.1f} MB"
    )


def report_speed(lexicons: list[Path], descriptor: str, notes: list[str], repeats: int) -> None:
    """The lexicons take turns, and each time the pipeline is loaded afresh, so that it remembers no lookup."""
    rounds = [
        [time_steps(chronocas.load(descriptor, settings={"lexicon/lexicon": each}), notes) for each in lexicons]
        for _ in range(repeats)
    ]
    for lexicon, runs in zip(lexicons, zip(*rounds, strict=True), strict=True):
        own, total = (min(run[step] for run in runs) for step in ("lexicon", "total"))
        print(f"{lexicon.name}: {own:.1f} microseconds a word for the lexicon, {total:.1f} in all")


def report_sharing(lexicon: Path, notes: list[str], scratch: Path) -> None:
    folder = write_notes(notes, scratch / "notes")
    command = [CHRONOCAS, "run", folder, "-o", scratch / "out", "--workers=2", f"--set=lexicon/lexicon={lexicon}"]
    samples = []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            samples.append(mapped(run.pid, lexicon))
            time.sleep(0.2)
    peak = max(samples, key=lambda sizes: sizes["Rss"])
    print(f"Two workers together map {peak['Rss']:.0f} MB of it, which take {peak['Pss']:.0f} MB of memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-d", "--descriptor", default="clinical")
    parser.add_argument("--terms", type=int, default=4_600_000)
    parser.add_argument("--notes", type=int, default=300)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the large lexicon between runs.")
    arguments = parser.parse_args()
    notes = sample_notes(arguments.data, arguments.notes)
    with tempfile.TemporaryDirectory() as scratch:
        large = (arguments.keep or Path(scratch)).resolve() / f"{arguments.terms}.lexicon"
        if not large.exists():
            words = sorted(set(re.findall(r"\b[a-z]+\b", " ".join(sample_notes(arguments.data, 3000)))))
            generate_release(Path(scratch), words, arguments.terms)
            built = usage([CHRONOCAS, "lexicon", scratch, "--base", "open", "-o", large])
            print(f"Built in {built.cpu:.0f} CPU-seconds and {built.megabytes:.0f} MB", flush=True)
        lexicons = [OPEN_LEXICON.resolve(), large]
        for lexicon in lexicons:
            report_opening(lexicon)
        report_sharing(large, notes, Path(scratch))
        report_speed(lexicons, arguments.descriptor, notes, arguments.repeats)


if __name__ == "__main__":
    main()
