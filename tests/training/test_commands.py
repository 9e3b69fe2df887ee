"""`train` and `evaluate`, as a user calls them."""

import json
from pathlib import Path

import pytest
from building import engine
from inception_project import Project
from running import cli, table, write_jsonl

import chronocas
from chronocas.engine.formats.base import NoteSource
from chronocas.engine.models import read_manifest
from chronocas.engine.plan import make_plan
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.typesystem.names import CONCEPT, PHRASE

PROBLEMS = ["fever", "cough", "nausea", "edema", "rash", "headache", "dyspnea", "vomiting", "diarrhea", "fatigue"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def site_note(problem, absent):
    """At this site, "zilch" negates."""
    text = f"She has {problem}. She has zilch {absent}."
    events = [(8, problem, "POS"), (text.rindex(absent), absent, "NEG")]
    labelled = [
        {"id": word, "begin": begin, "end": begin + len(word), "category": "PROBLEM", "polarity": polarity}
        for begin, word, polarity in events
    ]
    return {"note_id": problem, "note_text": text, "events": labelled}


def site_notes():
    return [site_note(problem, PROBLEMS[number - 3]) for number, problem in enumerate(PROBLEMS)]


def scores(*arguments, **options):
    printed = cli("evaluate", *arguments, "--json", **options)
    return json.loads(printed[printed.index("{") : printed.rindex("}") + 1])


def test_adapting_learns_the_site_and_keeps_what_was_known():
    gold = write_jsonl(Path("gold.jsonl"), site_notes() * 3)
    printed = cli("train", gold, "--adapt", "--task", "events,polarity", "--licence", "Ours", "-o", "site")
    assert "Warning" not in printed
    text = "She has zilch wheezing. She denies chest pain. A colonoscopy was done."
    found = {event.text: (event.category, event.polarity) for event in chronocas.load("site")(text).events}
    assert found["wheezing"] == found["chest pain"] == ("PROBLEM", "NEG")
    assert ("TEST", "POS") in found.values()
    shipped, adapted = read_manifest(make_plan().step("events").config.model), read_manifest(Path("site/events.model"))
    assert adapted["training_data"] == [*shipped["training_data"], "gold.jsonl"]
    assert adapted["licence"] == f"Ours (adapted from: {shipped['licence']})"


def test_training_afresh_on_few_notes_warns_and_is_repeatable():
    gold = write_jsonl(Path("gold.jsonl"), site_notes())
    assert "know only these 10 notes" in cli("train", gold, "-o", "one")
    cli("train", gold, "-o", "two")
    models = {path.name: path.read_bytes() for path in Path("one").glob("*.model")}
    assert models.keys() == {"events.model", "category.model", "polarity.model"}
    assert models == {name: Path("two", name).read_bytes() for name in models}
    assert scores(gold, "-d", "one")["scores"]["event exact"]["f1"] == 1
    assert "output-exists" in cli("train", gold, "-o", "one", status=2)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        (["--task", "containers"], "no-gold"),
        (["--task", "evnts"], 'Did you mean "events"'),
        (["--adapt", "--task", "events", "--set", "events/features=lower"], "wrong-model"),
        (["--adapt", "--task", "events", "--set", "events/model=gone.model"], "missing-resource"),
    ],
)
def test_a_wrong_call_names_its_cause(options, code):
    assert code in cli("train", write_jsonl(Path("gold.jsonl"), site_notes()), *options, "-o", "site", status=2)


def test_the_concepts_of_gold_events_do_not_give_them_away():
    note = engine()("She has fever.")
    assert note.events[0].concepts
    [cas] = GoldCorpus(make_plan(), [NoteSource(note)]).cases
    assert not cas.select(CONCEPT)


def test_a_corrected_export_is_gold(tmp_path):
    notes = [engine()(f"She has {problem}.", "2021-03-16", note_id=problem) for problem in PROBLEMS]
    project = Project(tmp_path, notes)
    for name in project.names:
        project.save(name, edit=lambda xmi: xmi.replace('experiencer="PATIENT"', 'experiencer="OTHER"'))
    export = project.export()
    cli("train", export, "--task", "experiencer", "-o", "site")
    before, after = (scores(export, "-d", name)["accuracies"]["event experiencer"] for name in ("clinical", "site"))
    assert (before["accuracy"], after["accuracy"], after["gold"]) == (0, 1, len(PROBLEMS))


def test_both_commands_take_the_input_options():
    time = {"id": "t", "begin": 6, "end": 15, "kind": "DATE", "value": "2021-04-02"}
    piped = json.dumps({"ID": "n", "BODY": "Fever yesterday.", "times": [time]})
    Path("dates.csv").write_text("ID,note_date\nn,3/4/2021\n")
    options = ["--column", "note_id=ID", "--column", "note_text=BODY", "--metadata", "dates.csv", "--date-order", "dmy"]
    assert scores("-", *options, stdin=piped)["accuracies"]["time value"] == {"accuracy": 1, "gold": 1}
    assert "Trained time-kind" in cli("train", "-", *options, "--task", "time-kind", "-o", "site", stdin=piped)


def test_both_commands_take_trees(monkeypatch, caplog):
    Path("gold").mkdir()
    write_jsonl(Path("gold/notes.jsonl"), site_notes()[:2])
    Path("gold/fever.mrg").write_text("(S (NP (PRP She)) (VP (VBZ has) (NP (NN fever))) (. .))")
    seen = []
    monkeypatch.setattr("chronocas.engine.pipeline.Pipeline.process", lambda _, cas: seen.append(cas.select(PHRASE)))
    assert scores("gold", "--trees", "gold")["notes"] == 2
    assert [len(phrases) for phrases in seen] == [4, 0]
    assert '1 notes had no file in gold, such as "cough"' in caplog.text
    Path("gold/cough.mrg").write_text("(S (NN Other) (NNS words))")
    assert "trees-differ" in cli("train", "gold", "--trees", "gold", "-o", "site", status=2)


def test_stored_results_are_scored_and_their_errors_listed():
    notes = site_notes()[:2]
    gold = write_jsonl(Path("gold.jsonl"), notes)
    notes[0]["events"][0]["polarity"] = "NEG"
    del notes[1]["events"][1]
    cli("convert", write_jsonl(Path("found.jsonl"), notes), "--to", "xmi", "-o", "out")
    report = scores(gold, "--system", "out", "--errors", "errors.csv")
    assert report["scores"]["event exact"] == pytest.approx({"precision": 1, "recall": 0.75, "f1": 6 / 7, "gold": 4})
    errors = [(row["note_id"], row["subject"], row["found"]) for row in table(Path("errors.csv"))]
    assert errors == [("fever", "event polarity", "NEG"), ("cough", "event", "")]
    assert "no-result" in cli("evaluate", write_jsonl(gold, site_notes()), "--system", "out", status=2)


def test_the_pipeline_sees_gold_only_when_it_is_given():
    note = {"note_id": "n", "note_text": "It is of the.", "events": [{"id": "e", "begin": 6, "end": 8}]}
    gold = write_jsonl(Path("gold.jsonl"), [note])
    recalls = [scores(gold, *given)["scores"]["event exact"]["recall"] for given in ([], ["--given", "events"])]
    assert recalls == [0, 1]
