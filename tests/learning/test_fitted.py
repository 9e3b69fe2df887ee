import pytest

from chronocas.annotators.learning import ranker, svm
from chronocas.annotators.learning.fitted import PmiTable, completed, labels_before
from chronocas.engine.errors import ChronocasError
from chronocas.engine.models import read_model, write_model


def singles(values):
    return svm.Extracted(list(values), [1] * len(values))


def test_pmi_points_to_the_label_that_a_value_goes_with():
    notes = [svm.Instances({"pmi_above(x, 0.5)": singles("aabbccd")}, "XXYYXYX")]
    table = PmiTable.fit("pmi_above(x, 0.5)", notes, ["X", "Y"])
    assert table.apply(svm.Extracted(list("abcdzab"), [1, 1, 1, 1, 1, 2])) == svm.Extracted(
        ["0", "1", "0", "1"], [1, 1, 0, 0, 0, 2]
    )


def test_a_note_s_own_labels_do_not_reach_its_pmi():
    name = "pmi_strongest(x)"
    notes = [svm.Instances({name: singles([f"{n}x", f"{n}y"] * 3)}, "XY" * 3) for n in range(8)]
    assert not any(note.values[name].values for note in completed(notes, [name]))


def test_pmi_is_stored_in_the_model(tmp_path):
    name = "pmi_strongest(x)"
    model = svm.train_svm([svm.Instances({name: singles("abab")}, "XYXY")] * 8, [name], svm.SvmOptions())
    model.features = []
    write_model(model, tmp_path / "m")
    assert svm.Svm(read_model(tmp_path / "m", svm.KIND)).predict({name: singles("ba")}, 2) == ["Y", "X"]


def test_previous_labels_are_decoded_unless_they_are_given():
    def note(label):
        values = {"hint": svm.Extracted([label], [1, 0, 0, 0]), "previous_label": svm.Extracted([], [0] * 4)}
        return svm.Instances(values, label * 4)

    classifier = svm.Svm(svm.train_svm([note("X"), note("Y")] * 20, ["hint", "previous_label"], svm.SvmOptions()))
    assert classifier.predict(note("X").values, 4) == list("XXXX")
    assert classifier.predict(note("Y").values, 4) == list("YYYY")
    given = {**note("X").values, "previous_label": labels_before([None, "Y", None, None])}
    assert classifier.predict(given, 4)[2:] == ["Y", "Y"]


@pytest.mark.parametrize("name", ["crossed(previous_label, verbs)", "source(pmi_strongest(inside(lower)))"])
def test_a_fitted_feature_cannot_be_inside_another(name):
    with pytest.raises(ChronocasError, match="on its own"):
        svm.train_svm([svm.Instances({name: singles("a")}, "X")], [name], svm.SvmOptions())


@pytest.mark.parametrize(
    ("settings", "expected"),
    [({}, [0, 4]), ({"kept": 2}, [0, 1, 4, 3]), ({"kept": 0}, []), ({"kept": 2, "abstains": True}, [0])],
)
def test_the_ranker_keeps_the_best_of_each_group(settings, expected):
    options = ranker.RankerOptions(cost=1.0, **settings)
    labels = [ranker.RIGHT, ranker.WRONG, ranker.WRONG, ranker.WRONG]
    note = ranker.Candidates({"x": singles(["good", "bad", "bad", "bad"])}, labels, ranker.runs("aabb"))
    model = svm.Svm(ranker.train_ranker([note] * 10, ["x"], options))
    scores = model.scores({"x": singles(["good", "bad", "bad", "bad", "bad"])}, 5)
    assert list(ranker.best(scores, ranker.runs("aabbb"), options)) == expected
