import math
from statistics import harmonic_mean

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from chronocas.engine.conversion import to_cas
from chronocas.engine.errors import ChronocasError
from chronocas.engine.notes import Note
from chronocas.engine.training.selection.folds import make_folds
from chronocas.engine.training.selection.journal import Journal
from chronocas.engine.training.selection.protocol import Outcome
from chronocas.engine.training.selection.screening import Screen
from chronocas.engine.training.selection.search import OutOfTimeError, Search
from chronocas.engine.training.selection.trials import Trials
from chronocas.typesystem.access import default_typesystem, metadata

# "a" is the best alone, and harms once "b" and "c" are there. "d" adds less than epsilon.
SCORES = {"a": 0.5, "b": 0.4, "c": 0.3, "ab": 0.6, "ac": 0.55, "abc": 0.7, "bc": 0.8, "bcd": 0.80005}


class Table:
    def __init__(self, calls=math.inf):
        self.calls = calls

    def scores(self, sets):
        self.calls -= 1
        if self.calls < 0:
            raise OutOfTimeError
        return [SCORES.get("".join(sorted(features)), 0.0) for features in sets]

    def promise(self, chosen, candidates):
        return [1 / ord(name) for name in candidates]


def searched(judge, start=(), **options):
    search = Search(judge, "abcdef", **options)
    search.run(start)
    return "".join(search.chosen), search.score, search.finished


@pytest.mark.parametrize("shortlist", [None, 2])
def test_the_search_drops_a_feature_that_later_ones_make_harmful(shortlist):
    assert searched(Table(), shortlist=shortlist) == ("bc", 0.8, True)


def test_a_cap_holds_for_added_and_for_starting_features():
    assert searched(Table(), most=2) == ("ab", 0.6, True)
    assert searched(Table(), start="ab", most=1) == ("a", 0.5, True)


def test_the_best_set_so_far_is_kept_when_time_runs_out():
    assert searched(Table(calls=2)) == ("ab", 0.6, False)


class PluginTask:
    """Has `test` and no more. A fold's one example is its score."""

    def test(self, features, training, held_out):
        assert len(training) == 2
        assert held_out[0] not in training
        return Outcome(held_out[0] * SCORES.get("".join(features), 0.0))


@pytest.mark.parametrize("workers", [1, 2])
def test_a_task_that_cannot_be_screened_is_searched_and_resumed(tmp_path, workers):
    def run():
        trials = Trials(PluginTask(), [[0.2], [0.5], [1.0]], Journal(tmp_path / "j", "same"), workers, math.inf)
        result = searched(trials, shortlist=2)
        trials.close()
        return result, trials.fits

    result, fits = run()
    assert result == ("bc", pytest.approx(0.8 * harmonic_mean([0.2, 0.5, 1.0])), True)
    assert run() == (result, 0)
    written = (tmp_path / "j").read_bytes()
    (tmp_path / "j").write_bytes(written[: len(written) // 2])
    resumed, refits = run()
    assert resumed == result
    assert 0 < refits < fits


def test_another_search_s_journal_is_kept_unless_overwritten(tmp_path):
    Journal(tmp_path / "j", "one").put("folds", ["a"], [1.0])
    with pytest.raises(ChronocasError, match="--overwrite"):
        Journal(tmp_path / "j", "other")
    assert Journal(tmp_path / "j", "one").get("folds", ["a"]) == [1.0]
    assert Journal(tmp_path / "j", "other", overwrite=True).get("folds", ["a"]) is None


def test_screening_prefers_a_telling_feature_to_noise_and_to_unique_values():
    random = np.random.default_rng(0)
    truth = random.integers(2, size=500)
    screen = Screen(np.split((np.eye(2)[truth] - 0.5).astype(np.float32), 5))
    telling, noise, unique = (
        screen.promise(csr_matrix((np.ones(500), (np.arange(500), codes))))
        for codes in (truth, random.integers(50, size=500), np.arange(500))
    )
    assert telling > 20 * noise
    assert unique == 0


def test_folds_keep_a_patient_together_in_any_order_of_input():
    notes = [to_cas(Note(f"n{n}", f"text {n}", person_id=f"p{n % 7}"), default_typesystem()) for n in range(21)]

    def people(folds):
        return [sorted({metadata(cas).personId for cas in fold}) for fold in folds]

    folds = people(make_folds(notes, 5))
    assert sorted(person for fold in folds for person in fold) == [f"p{n}" for n in range(7)]
    assert people(make_folds(notes[::-1], 5)) == folds
    assert sum(map(len, make_folds(notes, 2, sample=9))) == 9
    with pytest.raises(ChronocasError, match="8 patients, and there are 7"):
        make_folds(notes, 8)
