"""Held-out scores when events, statuses and links learn from ever more of our corpus, and from nothing else.

python benchmarks/learning_curve.py DATA
"""

import argparse
import tempfile
from pathlib import Path
from random import Random
from statistics import mean

from held_out import Results, whole_notes

import chronocas
from chronocas.engine.formats.base import NoteSource
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train
from chronocas.resources.recipes.clinical import EVENT_TASKS, LINK_TASKS, STATUS_TASKS
from chronocas.resources.recipes.corpus import labelled_notes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    notes = labelled_notes(data)
    Random(0).shuffle(notes)
    plan = make_plan("clinical", {"events/iterations": 60})
    print("words\tevent overlap F1\tstatus macro-F1\tdate F1")
    for share in (8, 4, 2, 1):
        part = notes[: len(notes) // share]
        with tempfile.TemporaryDirectory() as out:
            train(plan, map(NoteSource, part), Path(out), Provenance([]), (*EVENT_TASKS, *STATUS_TASKS, *LINK_TASKS))
            results = Results(chronocas.load(out), whole_notes(data))
        events, statuses = results.report.scores["event overlap"].f1, mean(s.f1 for s in results.statuses.values())
        words = sum(len(note.text.split()) for note in part)
        print(f"{words:,}\t{events:.3f}\t{statuses:.3f}\t{results.dates.f1:.3f}", flush=True)


if __name__ == "__main__":
    main()
