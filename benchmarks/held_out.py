"""The default pipeline on the held-out part of our model-labelled corpus, from raw text.

python benchmarks/held_out.py DATA
"""

import argparse
import dataclasses
from collections import defaultdict
from pathlib import Path

import chronocas
from chronocas.engine.evaluation.report import Report
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.evaluation.spans import match
from chronocas.engine.notes import Event, Note
from chronocas.resources.recipes.corpus import is_short, labelled_notes


class Results:
    def __init__(self, engine: chronocas.Engine, notes: list[Note]) -> None:
        self.report, self.dates = Report(), Score()
        self.statuses: dict[str | None, Score] = defaultdict(Score)
        self.by_confidence: dict[int, list[bool]] = defaultdict(list)
        for labelled in notes:
            # With every layer given, the pipeline only works out the dates that the gold links and values imply.
            gold = engine.annotate(labelled)
            found = engine.annotate(dataclasses.replace(labelled, events=None, times=None, links=None))
            self.report.add(found, gold)
            for wanted, given in zip(gold.events or [], match(gold.events or [], found.events or []), strict=True):
                if wanted.category in ("PROBLEM", "TEST", "TREATMENT"):
                    self._add(wanted, given)

    def _add(self, wanted: Event, given: Event | None) -> None:
        is_right = bool(given and given.date and given.date == wanted.date)
        self.dates += Score(is_right, bool(given and given.date), is_right, bool(wanted.date))
        if given:
            agree = status(given) == status(wanted)
            for name in {status(given), status(wanted)}:
                self.statuses[name] += Score(agree, name == status(given), agree, name == status(wanted))
            if given.date and given.date_confidence:
                self.by_confidence[min(int(given.date_confidence * 10), 9)].append(is_right)


def status(event: Event) -> str | None:
    if event.experiencer == "OTHER":
        return "OTHER"
    return event.polarity if event.modality == "FACTUAL" else event.modality


def whole_notes(data: Path) -> list[Note]:
    """The short notes are left out, because they share their phrasing with those in the training part."""
    return [note for note in labelled_notes(data, "held-out") if not is_short(note)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-d", "--descriptor", default="clinical")
    parser.add_argument("--threshold", type=float, help="The least confidence of a date. 0 shows all the calibration.")
    arguments = parser.parse_args()
    settings = {} if arguments.threshold is None else {"dates/threshold": arguments.threshold}
    results = Results(chronocas.load(arguments.descriptor, settings), whole_notes(arguments.data))

    print(f"{results.report.notes} notes")
    statuses = {f"status {name}": score for name, score in results.statuses.items()}
    for name, score in {**results.report.scores, **statuses, "date": results.dates}.items():
        print(f"{name:26} P {score.precision:.3f}  R {score.recall:.3f}  F1 {score.f1:.3f}  gold {score.gold}")
    for name, score in results.report.accuracies.items():
        print(f"{name:26} accuracy {score.recall:.3f}")
    for tenth, flags in sorted(results.by_confidence.items()):
        print(f"dates with a confidence of 0.{tenth}x: {sum(flags) / len(flags):.2f} right, of {len(flags)}")


if __name__ == "__main__":
    main()
