import re
from collections import Counter
from pathlib import Path

import pytest
from building import engine

from chronocas.annotators.learning.pool import built_in_pool
from chronocas.annotators.links.mention_features import mentions
from chronocas.annotators.plugin import chronocas_features
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document, Pair
from chronocas.engine.features import parse_feature
from chronocas.engine.notes import Event, Note, Time
from chronocas.engine.training.selection.select import SearchOptions, candidate_features, selectable_steps
from chronocas.typesystem.names import EVENT, LINK, TIMEX

DOCS = (Path(__file__).parents[2] / "docs" / "features.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def document():
    events = [Event("1", 8, 18, "PROBLEM"), Event("2", 23, 31, "TEST"), Event("3", 42, 54, "PROBLEM")]
    note = Note(
        "n", "She had chest pain and an X-ray on May 3. Severe fever.", events=events, times=[Time("t", 35, 40)]
    )
    return Document(engine("i2b2").process(to_cas(note, engine("i2b2").typesystem)))


def feature(expression):
    return parse_feature(expression, engine("i2b2").pipeline.plan.registry.features)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("has_punctuation", [["False"], ["True"], ["False"]]),
        ("indexed_before(lower, 2)", [["1 had", "2 she"], ["1 and", "2 pain"], []]),
        (f"previous({EVENT!r}, mention_type)", [["<>"], ["PROBLEM"], ["TEST"]]),
        ("exact('chronocas.type.Concept')", [["yes"], ["<>"], ["<>"]]),
        ("overlap('de.tudarmstadt.ukp.dkpro.core.api.syntax.type.chunk.Chunk', 'chunkValue')", [["NP"]] * 3),
        ("rank_in_sentence", [["0"], ["1"], ["0"]]),
        ("beside(tag_or_verb, -1)", [["had"], ["CC"], ["<>"]]),
    ],
)
def test_span_features(document, expression, expected):
    assert [list(feature(expression).extract(span)) for span in document.spans(EVENT)] == expected


def test_pair_features(document):
    pain, xray, may, fever = mentions(document)
    features = [feature(name) for name in ("intervening_events(1)", "intervening_times(4)", "either_first")]
    found = [
        [v for f in features for v in f.extract(Pair(*ends))] for ends in ((pain, may), (xray, may), (xray, fever))
    ]
    assert found == [["1", "0", "True"], ["0", "0", "False"], ["0", "1", "True"]]


def test_every_step_has_a_wide_pool_that_reads_only_earlier_steps(document):
    plan = engine("i2b2").pipeline.plan
    pools = {
        key: candidate_features(plan, plan.step(key), document.cas, SearchOptions(pool=built_in_pool))
        for key in ("events", "category", "within-ranker")
    }
    assert all(len(pool) > 180 for pool in pools.values())
    reads = {key: set().union(*(candidate.requires for candidate in pool)) for key, pool in pools.items()}
    assert reads["events"].isdisjoint({EVENT, TIMEX, LINK})
    assert not any(name.startswith((f"{EVENT}:", TIMEX)) for name in reads["category"])
    assert LINK not in reads["within-ranker"]
    assert {"time-tagger", "time-mod", "modality", "across-types", "section-time"} <= set(selectable_steps(plan))


def test_the_docs_give_a_working_expression_for_each_of_the_paper_s_features():
    table = dict(re.findall(r"^\| ((?:[ET]\d|[DS]L)\.\d+) \|[^|]*\| `([^`]+)`", DOCS, re.MULTILINE))
    sizes = {"E1": 9, "E2": 15, "E3": 3, "E4": 3, "T1": 14, "T2": 4, "T3": 5, "DL": 10, "SL": 4}
    assert table.keys() == {f"{group}.{number + 1}" for group, size in sizes.items() for number in range(size)}
    scopes = {"E1": "token", "T1": "token", "DL": "pair", "SL": "pair"}
    assert all(feature(expression).scope == scopes.get(name[:2], "span") for name, expression in table.items())


def test_no_built_in_feature_hides_another():
    assert [name for name, count in Counter(f.name for f in chronocas_features()).items() if count > 1] == []
