"""What 30 corrected notes do for a simulated site, with and without `train --adapt`.

    python benchmarks/adaptation.py [--unchanged]

The site's notes are the held-out notes of our model-labelled corpus, with the local habits below. Each quarter of them
is scored in turn, from raw text, by models that have seen the other three as corrections.
"""

import argparse
import re
import tempfile
from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import chronocas
from chronocas.annotators.learning.adaptation import adapted
from chronocas.engine.evaluation.report import Report
from chronocas.engine.formats.base import NoteSource
from chronocas.engine.notes import Note
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train
from chronocas.resources.recipes.corpus import labelled_notes

FOLDS = 4
WHOLE_NOTES = ("clinic", "dictated", "report", "ward")  # The others are a sentence or two.
SHORTHAND = {"no": "0", "not": "nt", "denies": "dns", "without": "sans", "will": "wl", "if": "iff", "possible": "psb"}
# Its record system ends each note with this, and its annotators mark nothing in it.
FOOTER = "\nPortal notice: ring the nurse line about fever, bleeding or chest pain. Flu vaccine is offered to all.\n"
# They also leave determiners out of an event's span, and do not mark evidentials such as "showed".
DETERMINER = re.compile(r"(?i)(a|an|the|his|her|some) ")
UNMARKED = "EVIDENTIAL"

SCORES = ("event exact", "event overlap", "time exact", "link direct")
ACCURACIES = ("event category", "event polarity", "event modality")


def at_the_site(note: Note) -> Note:
    words = re.compile(rf"(?i)\b({'|'.join(SHORTHAND)})\b")
    found = list(words.finditer(note.text))
    ends = [word.end() for word in found]
    shifts = list(accumulate((len(SHORTHAND[word[0].lower()]) - len(word[0]) for word in found), initial=0))
    text = words.sub(lambda word: SHORTHAND[word[0].lower()], note.text) + FOOTER

    def moved(mention):
        begin, end = (offset + shifts[bisect_right(ends, offset)] for offset in (mention.begin, mention.end))
        return replace(mention, begin=begin, end=end, text=text[begin:end])

    times = list(map(moved, note.times))
    events = [moved(event) for event in note.events if event.category != UNMARKED]
    for event in events:
        if determiner := DETERMINER.match(event.text):
            event.begin, event.text = event.begin + determiner.end(), event.text[determiner.end() :]
    ids = {mention.id for mention in (*events, *times)}
    links = [link for link in note.links if {link.source, link.target} <= ids]
    return replace(note, text=text, events=events, times=times, links=links)


def score(report: Report, descriptor: str | Path, notes: list[Note]) -> None:
    engine = chronocas.load(descriptor)
    for gold in notes:
        for mention in (*gold.events, *gold.times):
            mention.text = gold.text[mention.begin : mention.end]
        report.add(engine.annotate(replace(gold, events=None, times=None, links=None)), gold)


def row(name: str, report: Report) -> str:
    figures = [report.scores[key].f1 for key in SCORES] + [report.accuracies[key].recall for key in ACCURACIES]
    return f"| {name} | " + " | ".join(f"{figure:.3f}" for figure in figures) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unchanged", action="store_true", help="A site with no habits of its own.")
    notes = [note for note in labelled_notes(None, "held-out") if note.note_id.startswith(WHOLE_NOTES)]
    if not parser.parse_args().unchanged:
        notes = list(map(at_the_site, notes))
    print(f"{len(notes)} notes, {sum(len(note.events) for note in notes):,} events\n")
    print(f"| Models | {' | '.join(SCORES + ACCURACIES)} |\n|---|" + "---:|" * len(SCORES + ACCURACIES))
    score(shipped := Report(), "clinical", notes)
    print(row("shipped", shipped), flush=True)
    for name, adapt in {"`train`": None, "`train --adapt`": adapted}.items():
        report = Report()
        for fold in range(FOLDS):
            corrected = [NoteSource(note) for number, note in enumerate(notes) if number % FOLDS != fold]
            with tempfile.TemporaryDirectory() as out:
                train(make_plan(), corrected, Path(out), Provenance(["simulated"]), adapt=adapt)
                score(report, out, notes[fold::FOLDS])
        print(row(name, report), flush=True)


if __name__ == "__main__":
    main()
