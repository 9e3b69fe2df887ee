import random
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner

from chronocas.annotators.clusters.paths import read_paths
from chronocas.annotators.clusters.training import Bigrams, learn_clusters, mutual_information, words_of
from chronocas.annotators.clusters.window import Window
from chronocas.cli import main

CLASSES = [("she", "he"), ("takes", "stopped", "started"), ("aspirin", "insulin", "heparin", "lasix"), (".", ";")]


def sentences():
    chance = random.Random(0)
    return [chance.choice(words) for _ in range(300) for words in CLASSES]


def test_words_with_the_same_neighbours_share_a_path():
    bigrams = Bigrams.count([sentences()], min_count=1)
    paths = learn_clusters(bigrams, 4)
    path_of = {entry.word: entry.path for entry in paths}
    assert [len({path_of[word] for word in words}) for words in CLASSES] == [1, 1, 1, 1]
    assert sum(2.0 ** -len(path) for path in set(path_of.values())) == 1  # The leaves of a whole binary tree.
    assert mutual_information(bigrams, paths) == pytest.approx(2, abs=0.02)


def information(table):
    def total(counts):
        return (counts * np.log(counts.clip(1))).sum()

    return total(table) - total(table.sum(0)) - total(table.sum(1))


@pytest.mark.parametrize("scale", [1, 5000], ids=["tabled logarithms", "computed logarithms"])
def test_updated_losses_agree_with_brute_force_at_every_merge(monkeypatch, scale):
    cheapest_pair, errors = Window.cheapest_pair, []

    def checked(window):
        table = window.bigrams[0]
        for s, t in combinations(np.flatnonzero(window.sizes)[1:], 2):
            merged = table.copy()
            merged[s] += merged[t]
            merged[:, s] += merged[:, t]
            merged[t] = merged[:, t] = 0
            errors.append(abs(information(table) - information(merged) - window.losses[s, t]))
        return cheapest_pair(window)

    monkeypatch.setattr(Window, "cheapest_pair", checked)
    chance = random.Random(1)
    texts = [[str(int(chance.paretovariate(0.7)) % 40) for _ in range(50)] for _ in range(12)]
    bigrams = Bigrams.count(texts, min_count=2)
    learn_clusters(Bigrams(bigrams.words, bigrams.table * scale), 6)
    assert len(errors) > 300
    assert max(errors) < 1e-9 * scale


def test_words_are_lower_case_with_digits_zeroed():
    assert words_of("Took 40mg q.i.d. on 3/8") == ["took", "00", "mg", "q.i.d.", "on", "0/0"]


@pytest.fixture
def clusters(tmp_path):
    (tmp_path / "note.txt").write_text(" ".join(sentences()) + " Quigley \0 \0 \0")
    return lambda *extra: CliRunner().invoke(main, ["clusters", f"{tmp_path}/note.txt", "-o", f"{tmp_path}/o", *extra])


def test_the_command_writes_the_same_files_each_time_and_keeps_earlier_ones(clusters, tmp_path):
    assert clusters("--clusters", "2,4").exit_code == 0
    file = tmp_path / "o" / "site-4.paths"
    first = file.read_bytes()
    assert read_paths(file).keys() == {word for words in CLASSES for word in words}
    assert len(set(read_paths(tmp_path / "o" / "site-2.paths").values())) == 2
    assert "output-exists" in clusters("--clusters", "4").output
    assert clusters("--clusters", "4", "--overwrite").exit_code == 0
    assert file.read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--clusters", "4,100"], "Only 11 distinct words"),
        (["--clusters", "1"], "not in the range"),
        (["--clusters", "many"], "not a valid"),
        (["--name", "../up"], "use letters"),
        (["--name", "notes"], 'the shipped "notes-1000"'),
    ],
)
def test_a_wrong_call_writes_nothing(clusters, tmp_path, arguments, message):
    result = clusters(*arguments)
    assert (result.exit_code, message in result.output, (tmp_path / "o").exists()) == (2, True, False)
