import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronocas import ChronocasError
from chronocas.annotators.learning.word_features import lower
from chronocas.engine import models


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "a.model"
    models.write_model(models.Model("toy", ["lower"], {"weights": np.arange(50.0), "labels": ["a"]}), path)
    return path


@given(st.data())
def test_a_damaged_model_is_an_error_or_reads_the_same(saved, data):
    content = bytearray(saved.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    damaged = saved.with_name("damaged.model")
    damaged.write_bytes(content[: data.draw(st.none() | st.integers(0, len(content)))])
    try:
        model = models.read_model(damaged, "toy", [lower()])
    except ChronocasError as error:
        assert error.code == "damaged-model"
    else:
        assert model.parts["weights"].tolist() == list(range(50))


def test_a_model_for_other_features_is_refused(saved):
    with pytest.raises(ChronocasError, match="differ in these features: lower"):
        models.read_model(saved, "toy", [])


def test_a_model_from_a_later_release_is_refused(saved, monkeypatch):
    monkeypatch.setattr(models, "FORMAT_VERSION", 0)
    with pytest.raises(ChronocasError, match="Upgrade"):
        models.read_manifest(saved)
