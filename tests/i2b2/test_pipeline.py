import json
from itertools import islice

import pytest
from building import engine
from running import cli

from chronocas.engine.evaluation.baselines import chained
from chronocas.engine.formats.marked import read_marked
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.resources.recipes import corpus, i2b2

QUICK = ("--set", "events/iterations=8")
SEARCH = ("--max-features", 2, "--shortlist", 1, "--folds", 2, "--sample", 2)


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gold")
    i2b2.export(islice(read_marked(corpus.CORPUS / "train" / "ward-01.marked"), 3), folder)
    return folder / "i2b2"


def test_selecting_training_running_and_scoring_chain_and_a_rerun_gives_the_same_models(gold, tmp_path):
    def models(name, workers):
        selected, trained = tmp_path / f"{name}-selected", tmp_path / name
        tasks = ("--task", "events,category,within-ranker,section-time")
        cli("select-features", gold, "-d", "i2b2", *tasks, *SEARCH, *QUICK, "--workers", workers, "-o", selected)
        cli("train", gold, "-d", selected, "-o", trained)
        return {path.name: path.read_bytes() for path in trained.glob("*.model")}

    first = models("first", workers=1)
    assert {"events.model", "time-tagger.model", "across-types.model", "section-time.model"} <= first.keys()
    assert models("second", workers=2) == first

    cli("run", gold, "-d", tmp_path / "first", "--replace", "--to", "i2b2", "--workers", 1, "-o", tmp_path / "out")
    scores = json.loads(cli("evaluate", gold, "--system", tmp_path / "out" / "i2b2", "--json"))["scores"]
    assert scores["event overlap"]["f1"] > 0.5
    assert scores["link direct"]["f1"] > 0.2


@pytest.mark.parametrize(
    ("candidate", "cause"),
    [
        ("attribute('chronocas.type.Event', 'polarity')", "no step before"),
        ("attribute('chronocas.type.Event', 'eventType')", "no step before"),
        ("lower", "token feature"),
        ("last(lowr)", 'Did you mean "lower"'),
    ],
)
def test_a_candidate_that_would_see_gold_or_is_faulty_is_refused(gold, tmp_path, candidate, cause):
    (tmp_path / "list.txt").write_text(f"\ufeff# Ours\r\nlast(lower)\r\n\r\n{candidate}\r\n", encoding="utf-8")
    listed = ("--candidates", tmp_path / "list.txt", "-o", tmp_path / "out")
    assert cause in cli("select-features", gold, "-d", "i2b2", "--task", "category", *SEARCH, *listed, status=2)


def test_table_4_has_the_baseline_beside_the_links(gold):
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in cli("i2b2-table", 4, gold).splitlines()]
    links = next(number for number, row in enumerate(rows) if row[0] == "link closure, gold mentions")
    assert rows[links][2] == "0.485 / 0.661 / 0.559"
    assert rows[links + 1][0] == "baseline: text order"
    assert float(rows[links][1][-5:]) > float(rows[links + 1][1][-5:])


def test_events_are_linked_to_the_date_of_their_section():
    note = engine("i2b2")(
        "Admission Date :\n03/04/2019\nDischarge Date :\n03/12/2019\nHISTORY OF PRESENT ILLNESS :\n"
        "The patient is a plumber . He has a history of gout .\nHOSPITAL COURSE :\nHe was treated with ceftriaxone .\n"
    )
    texts = {mention.id: mention.text for mention in (*note.events, *note.times)}
    links = {(texts[link.source], link.relation, texts[link.target]) for link in note.links}
    assert {("gout", "BEFORE", "03/04/2019"), ("ceftriaxone", "BEFORE", "03/12/2019")} <= links
    assert {relation for _, relation, _ in links} <= {"BEFORE", "AFTER", "OVERLAP"}


@pytest.mark.parametrize("text", ["", "Fine.", "Fever."])
def test_a_note_with_no_pair_has_no_links(text):
    assert not engine("i2b2")(text).links


def test_the_baseline_follows_the_text():
    note = Note("n", "a b c", events=[Event("c", 4, 5), Event("a", 0, 1)], times=[Time("b", 2, 3)])
    assert chained(note).links == [Link("a", "BEFORE", "b"), Link("b", "BEFORE", "c")]
