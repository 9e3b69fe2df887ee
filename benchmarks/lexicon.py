"""The cost of the open lexicon, and of one built from a generated UMLS release. Linux only.

python benchmarks/lexicon.py ../shared/data [--terms 4600000] [--keep FOLDER]
"""

import argparse
import random
import re
import tempfile
import time
from pathlib import Path

from speed import CHRONOCAS, sample_notes, usage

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-d", "--descriptor", default="clinical")
    parser.add_argument("--terms", type=int, default=4_600_000)
    parser.add_argument("--notes", type=int, default=300)
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the large lexicon between runs.")
    arguments = parser.parse_args()
    notes = sample_notes(arguments.data, arguments.notes)
    with tempfile.TemporaryDirectory() as scratch:
        large = (arguments.keep or Path(scratch)) / f"{arguments.terms}.lexicon"
        if not large.exists():
            words = sorted(set(re.findall(r"\b[a-z]+\b", " ".join(sample_notes(arguments.data, 3000)))))
            generate_release(Path(scratch), words, arguments.terms)
            built = usage([CHRONOCAS, "lexicon", scratch, "--base", "open", "-o", large])
            print(f"Built in {built.cpu:.0f} CPU-seconds and {built.megabytes:.0f} MB")
        for lexicon in (OPEN_LEXICON, large):
            start = time.process_time()
            Store(lexicon)
            opening = time.process_time() - start
            spent = time_steps(chronocas.load(arguments.descriptor, settings={"lexicon/lexicon": lexicon}), notes)
            print(
                f"{lexicon.name}: {lexicon.stat().st_size / 1e6:.1f} MB, opened in {1000 * opening:.1f} ms; "
                f"microseconds a word: {spent['lexicon']:.1f} for the lexicon, {spent['total']:.1f} in all"
            )


if __name__ == "__main__":
    main()
