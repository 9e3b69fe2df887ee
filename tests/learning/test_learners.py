from itertools import product

import numpy as np
import pytest
from building import segmented
from hypothesis import given
from hypothesis import strategies as st

from chronocas.annotators.learning import crf, svm
from chronocas.annotators.learning.tagger import from_tags, to_tags
from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.features import parse_feature
from chronocas.engine.models import Model
from chronocas.engine.registry import Registry

FEATURES = Registry().features


@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.integers(0, 1000))
def test_decoding_finds_the_best_path_of_every_sentence(lengths, seed):
    random = np.random.default_rng(seed)
    transitions, scores = random.normal(size=(3, 3)), random.normal(size=(sum(lengths), 3))
    parts = {"labels": ["0", "1", "2"], "transitions": transitions, "values": {}, "weights": np.zeros((0, 3))}
    sentences = [range(sum(lengths[:i]), sum(lengths[: i + 1])) for i in range(len(lengths))]

    def best(sentence):
        paths = product(range(3), repeat=len(sentence))
        return max(paths, key=lambda path: scores[sentence, path].sum() + transitions[path[:-1], path[1:]].sum())

    expected = [str(label) for sentence in sentences for label in best(sentence)]
    assert crf.Crf(Model(crf.KIND, [], parts)).decode(scores, sentences) == expected


def test_a_crf_learns_from_values_that_crfsuite_cannot_hold():
    words = Column.of(["a\x00b", "a\x00c", "\ud800"] * 5)
    note = crf.Sequences({"word": words}, [range(i, i + 1) for i in range(15)], ["X", "Y", "Z"] * 5)
    tagger = crf.Crf(crf.train_crf([note], ["word"], crf.CrfOptions()))
    assert tagger.decode(tagger.scores(note.columns, 15), note.sentences) == note.labels


@pytest.mark.parametrize("labels", [["A"] * 6, ["A", "B"] * 3, ["A", "B", "C"] * 2])
@pytest.mark.parametrize("calibrated", [False, True])
def test_an_svm_learns_any_number_of_labels(labels, calibrated):
    note = svm.Instances({"hint": svm.Extracted(labels, [1] * 6)}, labels)
    classifier = svm.Svm(svm.train_svm([note] * 8, ["hint"], svm.SvmOptions(calibrated=calibrated)))
    assert classifier.predict(note.values, 6) == labels


def test_tags_keep_adjacent_spans_apart():
    spans = [(range(0, 2), "A"), (range(2, 3), "A"), (range(4, 5), None)]
    assert list(from_tags(to_tags([*spans, (range(1, 2), "B")], 5), [range(5)])) == spans


@pytest.mark.parametrize(
    ("expression", "values"),
    [
        ("at(lower, -1)", ["<>", "no", "fever", "<>", "hba1c"]),
        ("both(shape, suffix(2))", ["Xx no", "xx er", ". .", "XxX0x 0c", "0 0"]),
    ],
)
def test_token_features_stay_within_the_sentence(expression, values):
    document = Document(segmented("No fever. HbA1c 7"))
    assert document.column(parse_feature(expression, FEATURES)).per_token == values


@pytest.mark.parametrize("expression", ["lowr", "prefix", "at(lower)", "3", "__import__('os')", "lower +"])
def test_a_faulty_feature_is_refused(expression):
    with pytest.raises(ValueError, match="feature"):
        parse_feature(expression, FEATURES)
