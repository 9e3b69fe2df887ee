from itertools import pairwise, product

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import logsumexp

from chronocas.annotators.learning import crf, svm
from chronocas.annotators.learning.adaptation import _ChainLoss, adapt_crf, adapt_svm
from chronocas.engine.column import Column


def test_the_crf_loss_and_its_slopes_are_those_of_all_paths():
    random = np.random.default_rng(0)
    scores, transitions, tags = random.normal(size=(6, 3)), random.normal(size=(3, 3)), random.integers(3, size=6)
    sentences = [np.arange(0, 2), np.arange(2, 3), np.arange(3, 6)]
    loss = _ChainLoss(sentences, np.eye(3)[tags])

    def total(sentence, path):
        return scores[sentence, list(path)].sum() + sum(transitions[move] for move in pairwise(path))

    value, by_score, by_transition = loss(scores, transitions)
    every_path = sum(logsumexp([total(s, path) for path in product(range(3), repeat=len(s))]) for s in sentences)
    assert value == pytest.approx(every_path - sum(total(s, tags[s]) for s in sentences))
    slopes = approx_fprime(scores.ravel(), lambda flat: loss(flat.reshape(6, 3), transitions)[0])
    assert by_score.ravel() == pytest.approx(slopes, abs=1e-5)
    slopes = approx_fprime(transitions.ravel(), lambda flat: loss(scores, flat.reshape(3, 3))[0])
    assert by_transition.ravel() == pytest.approx(slopes, abs=1e-5)


def instances(words, labels=""):
    return svm.Instances({"word": svm.Extracted(list(words), [1] * len(words))}, list(labels))


@pytest.mark.parametrize("calibrated", [False, True])
def test_an_svm_gains_words_and_labels_and_changes_its_mind(calibrated):
    options = svm.SvmOptions(calibrated=calibrated)
    model = svm.train_svm([instances("abc", "MNN")] * 20, ["word"], options)
    adapted = svm.Svm(adapt_svm(model, [instances("bcd", "NMA")] * 60, options))
    assert adapted.predict(instances("abcd").values, 4) == list("MNMA")


def test_a_crf_gains_words_and_labels_and_changes_its_mind():
    def note(words, labels=""):
        return crf.Sequences({"word": Column.of(words)}, [range(n, n + 1) for n in range(len(words))], list(labels))

    model = crf.train_crf([note("abc", "MNN")] * 20, ["word"], crf.CrfOptions())
    adapted, new = crf.Crf(adapt_crf(model, [note("bcd", "NMA")] * 60, crf.CrfOptions())), note("abcd")
    assert adapted.decode(adapted.scores(new.columns, 4), new.sentences) == list("MNMA")
