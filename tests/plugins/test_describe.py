import re
from pathlib import Path

import pytest
from running import TOY_PLUGIN, cli

from chronocas.engine.config import config_fields
from chronocas.engine.models import Model, read_manifest, write_model
from chronocas.engine.plan import make_plan


def described(*arguments):
    return " ".join(cli("describe", *arguments).split())


def test_what_is_installed_is_listed():
    listing = described("--plugin", TOY_PLUGIN)
    wanted = ("clinical Events", "event-tagger Find", "jsonl in, out", "toy_plugin.py a single file", "non-commercial")
    assert [words for words in wanted if words not in listing] == []


def test_every_setting_is_shown_as_set_takes_it():
    plan, text = make_plan("clinical"), described("clinical")
    assert all(f"{step.key}/{name} " in text for step in plan.steps for name in config_fields(step.annotator))
    shown = dict(re.findall(r"^  (\S+/\S+) += (.*)$(?!\n   )", cli("describe", "clinical"), re.MULTILINE))
    assert len(shown) > 50
    assert [step.config for step in make_plan("clinical", shown).steps] == [step.config for step in plan.steps]


def test_an_annotator_shows_its_needs_and_its_models_origin():
    manifest = read_manifest(make_plan("clinical").step("events").config.model)
    text = described("event-tagger")
    assert all(words in text for words in ("Token", "adds Event", "events/eagerness", manifest["licence"]))
    assert all(source in text for source in manifest["training_data"])


def test_the_thyme_weights_are_plainly_non_commercial_whether_installed_or_not():
    assert "non-commercial" in described("thyme").partition("Models:")[2]


def test_a_missing_damaged_or_unfitting_model_does_not_stop_it():
    cli("new-pipeline", "--set", "events/model=mine.model", "-o", "site.xml")
    assert "Models: events problem Not installed" in described("site.xml")
    Path("mine.model").write_text("not a model")
    assert "mine.model cannot be read" in described("site.xml")
    write_model(Model("crf", ["lower"], {}, ["Our ward"], "Internal"), Path("mine.model"))
    assert "licence Internal trained on Our ward problem Trained with other features" in described("site.xml")


def test_a_bare_class_and_a_part_of_a_pipeline():
    assert "toy/model required (path)" in described(TOY_PLUGIN)
    assert re.search(r"descriptors.Times needs [\w:, ]*Token", described("chronocas.descriptors.Times"))


def test_features():
    assert "spans(type_name, feature='') Any upstream" in described("--features")
    listed = cli("describe", "time-tagger", "--features").splitlines()[1:]
    assert [line.strip() for line in listed] == [f.name for f in make_plan("clinical").step("time-tagger").features]


@pytest.mark.parametrize(("name", "nearest"), [("clinicl", "clinical"), ("tokeniser", "tokenizer")])
def test_an_unknown_name_gets_the_nearest(name, nearest):
    assert f'Did you mean "{nearest}"' in cli("describe", name, status=2)
