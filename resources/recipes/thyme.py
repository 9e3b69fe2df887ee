"""The models of the `thyme` pipeline. Whatever has seen E3C goes to plugins/thyme-e3c, and never into the wheel."""

import json
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import chronocas
from chronocas.annotators.syntax.trees import head_position
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.formats import thyme
from chronocas.engine.formats.base import NoteSource
from chronocas.engine.formats.e3c import read_e3c
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.plan import make_plan
from chronocas.engine.training.train import Provenance, train_models
from chronocas.resources.recipes import corpus
from chronocas.typesystem.names import EVENT

PLUGIN = Path(__file__).resolve().parents[2] / "plugins" / "thyme-e3c"
LICENCE = "CC BY-NC 4.0: for non-commercial use only"
E3C = "E3C, English training split (Magnini, Altuna, Lavelli, Speranza and Zanoli 2020, CC BY-NC)"
CASE_REPORTS = "195 CC BY case reports from E3C's unlabelled layer, model-labelled"
SENTENCES = "992 sentences from other such reports, model-labelled"

TIME_TASKS = ("time-tagger", "time-kind")
ATTRIBUTE_TASKS = ("polarity", "modality", "contextual-modality", "thyme-type", "doc-time-rel")
PLUGIN_TASKS = ("events", *TIME_TASKS, *ATTRIBUTE_TASKS, "containers", "event-links")
# Clinic notes keep the kernel's dates sound outside case reports. All of them would swamp E3C, and slow it down.
_NOTES_PER_KERNEL_NOTE = 6
_MOST_PAIRS = 12_000


def build(data: Path) -> None:
    gold, notes = e3c_notes(data), list(head_words(corpus.labelled_notes(data)))
    reports, sentences = model_labelled(data, "case-reports"), model_labelled(data, "sentences")
    train(gold + reports, [E3C, CASE_REPORTS], ["events"])
    train(notes, [corpus.CREDIT], ["category"], "CC BY 4.0")
    train(gold + reports + notes, [E3C, CASE_REPORTS, corpus.CREDIT], TIME_TASKS)
    train(gold + notes, [E3C, corpus.CREDIT], ATTRIBUTE_TASKS)
    linked = gold + reports + sentences + notes[::_NOTES_PER_KERNEL_NOTE]
    train(linked, [E3C, CASE_REPORTS, SENTENCES, corpus.CREDIT], ["containers"])
    train(gold, [E3C], ["event-links"])


def train(notes: Sequence[Note], credits: list[str], tasks: Collection[str], licence: str = LICENCE) -> None:
    """The plugin's folder is named outright, so that it need not be installed."""
    models = {f"{task}/model": PLUGIN / "chronocas_thyme_e3c" / "models" / f"{task}.model" for task in PLUGIN_TASKS}
    plan = make_plan("thyme", {**models, "containers/most_pairs": _MOST_PAIRS})
    train_models(plan, map(NoteSource, notes), Provenance(credits, licence), tasks)


def e3c_notes(data: Path) -> list[Note]:
    return [read_e3c(path) for path in sorted((data / "e3c" / "train").glob("*.xml"))]


def model_labelled(data: Path, name: str) -> list[Note]:
    """One of the plugin's files of stand-off labels, joined to the texts or to passages of them."""
    with (data / "e3c" / "unlabelled.jsonl").open(encoding="utf-8") as lines:
        texts = {row["note_id"]: row["note_text"] for row in map(json.loads, lines)}
    with (PLUGIN / "corpus" / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [
            Note(
                row["note_id"],
                texts[row["note_id"]][slice(*row.get("passage", [None]))],
                events=[Event(f"e{number}", *event) for number, event in enumerate(row["events"])],
                times=[Time(f"t{number}", *time) for number, time in enumerate(row["times"])],
                links=[Link(f"t{time}", relation, f"e{event}") for time, relation, event in row["links"]],
            )
            for row in map(json.loads, lines)
        ]


def head_words(notes: Sequence[Note]) -> Iterator[Note]:
    """The notes with each event cut to its head word, and given THYME's attributes."""
    tagger = chronocas.load("chronocas.descriptors.Preprocessing")
    for note in notes:
        document = Document(tagger.process(to_cas(note, tagger.typesystem)))
        heads = {span.annotation.mentionId: head_position(span) for span in document.spans(EVENT)}
        events = [
            replace(
                event,
                begin=document.layout.begins[heads[event.id]],
                end=document.layout.ends[heads[event.id]],
                contextual_modality=thyme.contextual_modality(event),
                thyme_type=thyme.thyme_type(event),
            )
            for event in note.events or ()
        ]
        yield replace(note, events=events)
