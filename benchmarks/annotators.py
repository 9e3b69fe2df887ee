"""Microseconds of CPU per word for each annotator, on ordinary notes and on long awkward ones.

python benchmarks/annotators.py ../shared/data [-d DESCRIPTOR]
"""

import argparse
import gc
import time
from collections import Counter
from pathlib import Path

from speed import sample_notes

import chronocas
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.document import Document


def time_steps(engine: chronocas.Engine, texts: list[str]) -> Counter[str]:
    seconds: Counter[str] = Counter()
    mark = time.process_time()

    def charge(name: str) -> None:
        nonlocal mark
        seconds[name] += -mark + (mark := time.process_time())

    for text in texts:
        cas = to_cas(chronocas.Note("note", text, note_date="2021-06-01"), engine.typesystem)
        charge("(making the CAS)")
        document = Document(cas)
        with document.shared():
            for step, annotator in engine.pipeline.annotators:
                annotator.process(cas)
                document.forget(step.provides)
                charge(step.key)
        to_note(cas)
        charge("(reading the CAS)")
    seconds["total"] = sum(seconds.values())
    words = sum(len(text.split()) for text in texts)
    return Counter({name: 1e6 * spent / words for name, spent in seconds.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-d", "--descriptor", default="clinical")
    parser.add_argument("--notes", type=int, default=200)
    parser.add_argument("--long", type=int, default=0, metavar="CHARACTERS", help="Also time single notes this long.")
    arguments = parser.parse_args()
    engine = chronocas.load(arguments.descriptor)
    engine("Fever on 3/4/2021.")
    gc.freeze()
    inputs = {"ordinary": sample_notes(arguments.data, arguments.notes)}
    if size := arguments.long:
        prose = "\n\n".join(sample_notes(arguments.data, 2000))[:size]
        dates = "".join(f"fever on {day % 12 + 1}/{day % 28 + 1}/2020 then CT " for day in range(size // 27))
        inputs |= {
            "long": [prose],
            "no stops": [" ".join(word for word in prose.split() if word.isalpha())],
            "dates": [dates],
        }
    columns = {name: time_steps(engine, texts) for name, texts in inputs.items()}
    print(f"{'':22}" + "".join(f"{name:>10}" for name in columns))
    for step in columns["ordinary"]:
        print(f"{step:22}" + "".join(f"{column[step]:10.1f}" for column in columns.values()))


if __name__ == "__main__":
    main()
