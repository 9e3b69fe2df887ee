from itertools import combinations, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from chronocas.engine.evaluation.links import Closure, closure_score
from chronocas.engine.evaluation.report import Report
from chronocas.engine.evaluation.spans import same_value
from chronocas.engine.notes import Event, Link, Note

HOLDS = {
    "BEFORE": lambda a, b: a[1] < b[0],
    "CONTAINS": lambda a, b: a[0] < b[0] and b[1] < a[1],
    "OVERLAP": lambda a, b: a == b,
    "BEGINS-ON": lambda a, b: a[0] == b[1],
    "ENDS-ON": lambda a, b: a[1] == b[0],
}
NAMES = "abc"
LINKS = [(a, relation, b) for a, b in product(NAMES, NAMES) if a != b for relation in HOLDS]
# Every way to lay three intervals on six points, as the set of links that are true of it.
WORLDS = {
    frozenset((a, r, b) for a, r, b in LINKS if HOLDS[r](intervals[NAMES.index(a)], intervals[NAMES.index(b)]))
    for intervals in product(combinations(range(6), 2), repeat=3)
}


@given(st.lists(st.sampled_from(LINKS), min_size=1, max_size=3))
def test_closure_entails_what_is_true_in_every_world(links):
    worlds = [world for world in WORLDS if world.issuperset(links)]
    assume(worlds)
    closure = Closure(links)
    assert {link for link in LINKS if link in closure} == frozenset.intersection(*worlds)


def test_an_entailed_link_is_precise_but_recalls_nothing():
    score = closure_score([("a", "BEFORE", "d")], [("a", "BEFORE", "b"), ("b", "OVERLAP", "c"), ("c", "BEFORE", "d")])
    assert (score.precision, score.recall) == (1, 0)


def note(spans, links):
    text = "severe pain then CT then rash"
    events = [Event(name, b, e, category, text=text[b:e]) for name, (b, e, category) in spans.items()]
    return Note("n", text, events=events, links=[Link(*link) for link in links])


def test_spans_attributes_and_links_are_scored_through_overlap():
    report = Report()
    gold = note({"a": (0, 11, "PROBLEM"), "b": (17, 19, "TEST"), "c": (25, 29, "PROBLEM")}, [("a", "BEFORE", "b")])
    report.add(note({"x": (7, 11, "PROBLEM"), "y": (17, 19, "TREATMENT")}, [("y", "AFTER", "x")]), gold)
    recalls = [report.scores[f"event {scheme}"].recall for scheme in ("exact", "partial", "overlap")]
    assert recalls == pytest.approx([1 / 3, 1 / 2, 2 / 3])
    assert report.accuracies["event category"].recall == 0.5
    assert report.scores["link direct"].f1 == 1
    assert [mistake[1:] for mistake in report.mistakes] == [
        ("event", "0-11", "0-11", "7-11"),
        ("event category", "17-19", "TEST", "TREATMENT"),
        ("event", "25-29", "25-29", None),
    ]


def test_periods_compare_across_units():
    assert same_value("P2W", "p14d") and same_value("RP1D", "RPT24H")
    assert not same_value("PT1M", "P1M") and not same_value(None, "P1D")
