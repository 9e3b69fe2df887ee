"""The default pipeline on the held-out part of our model-labelled corpus, from raw text.

python benchmarks/held_out.py ../shared/data
"""

import argparse
import dataclasses
from collections import defaultdict
from pathlib import Path

import chronocas
from chronocas.engine.evaluation.report import Report
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.evaluation.spans import match
from chronocas.engine.notes import Event
from chronocas.resources.recipes.corpus import labelled_notes


def status(event: Event) -> str | None:
    if event.experiencer == "OTHER":
        return "OTHER"
    return event.polarity if event.modality == "FACTUAL" else event.modality


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-d", "--descriptor", default="clinical")
    arguments = parser.parse_args()
    engine = chronocas.load(arguments.descriptor)
    report, dates = Report(), Score()
    statuses: dict[str | None, Score] = defaultdict(Score)
    by_confidence = defaultdict(list)
    for labelled in labelled_notes(arguments.data, "held-out"):
        # With every layer given, the pipeline only works out the dates that the gold links and values imply.
        gold = engine.annotate(labelled)
        found = engine.annotate(dataclasses.replace(labelled, events=None, times=None, links=None))
        report.add(found, gold)
        for wanted, given in zip(gold.events, match(gold.events, found.events), strict=True):
            if wanted.category not in ("PROBLEM", "TEST", "TREATMENT"):
                continue
            is_right = bool(given and given.date and given.date == wanted.date)
            dates += Score(is_right, bool(given and given.date), is_right, bool(wanted.date))
            if given:
                for name in {status(given), status(wanted)}:
                    agree = status(given) == status(wanted)
                    statuses[name] += Score(agree, name == status(given), agree, name == status(wanted))
                if given.date and given.date_confidence:
                    by_confidence[min(int(given.date_confidence * 10), 9)].append(is_right)

    print(f"{report.notes} notes")
    for name, score in {**report.scores, **{f"status {k}": v for k, v in statuses.items()}, "date": dates}.items():
        print(f"{name:26} P {score.precision:.3f}  R {score.recall:.3f}  F1 {score.f1:.3f}  gold {score.gold}")
    for name, score in report.accuracies.items():
        print(f"{name:26} accuracy {score.recall:.3f}")
    for tenth, results in sorted(by_confidence.items()):
        print(f"dates with confidence 0.{tenth} and up: {sum(results) / len(results):.2f} right, of {len(results)}")


if __name__ == "__main__":
    main()
