import shutil
from pathlib import Path

import pytest
from running import cli

from chronocas.engine.plan import make_plan
from chronocas.engine.runner import worker

PLUGIN = """
from dataclasses import dataclass
from pathlib import Path
from chronocas.plugin import EVENT, add, select

class SideMarker:
    '''Note the side of each event.'''
    requires = frozenset({EVENT})
    provides = frozenset({"site.Side", "site.Side:side", f"{EVENT}:side"})

    @dataclass(frozen=True)
    class Config:
        side: str = "left"
        words: Path | None = None

    def __init__(self, config):
        self.side = config.side

    def process(self, cas):
        for event in select(cas, EVENT):
            event.side = self.side
            add(cas, "site.Side", event.begin, event.end, side=self.side)
"""


@pytest.fixture(autouse=True)
def _plugin_file(tmp_path):
    (tmp_path / "sides.py").write_text(PLUGIN)


def keys(descriptor):
    return [step.key for step in make_plan(descriptor).steps]


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_single_file_runs_with_workers_and_can_be_moved(monkeypatch, start):
    monkeypatch.setattr(worker, "START_METHOD", start)
    Path("first").mkdir()
    shutil.move("sides.py", "first")
    changes = ["--add", "first/sides.py", "--set", "side-marker/side=right"]
    cli("new-pipeline", "-d", "chronocas.descriptors.Events", *changes, "-o", "first/site.xml")
    shutil.move("first", "second")
    cli("run", "--examples", "-d", "second/site.xml", "--workers", 2, "--to", "xmi", "-o", "out")
    for name in ("example-1", "example-2"):
        written = Path(f"out/xmi/{name}.xmi").read_text()
        assert written.count('side="right"') == 2 * written.count(":Event ") > 0


def test_a_primitive_holds_the_classes_settings_and_types():
    Path("words.txt").touch()
    said = cli("new-step", "sides.py:SideMarker", "--set", "side=both", "--set", "words=words.txt", "-o", "Sides.xml")
    assert "Declared site.Side" in said
    plan = make_plan("Sides.xml")
    assert (plan.steps[0].config.side, plan.steps[0].config.words.name) == ("both", "words.txt")
    assert plan.typesystem.get_type("site.Side").get_feature("side").rangeType.name == "uima.cas.String"
    assert "output-exists" in cli("new-step", "sides.py", "-o", "Sides.xml", status=2)


def test_a_primitives_own_types_survive_a_changed_setting():
    cli("new-step", "sides.py", "-o", "Sides.xml")
    Path("Sides.xml").write_text(Path("Sides.xml").read_text().replace("uima.cas.String", "uima.cas.Double"))
    cli("new-pipeline", "--add", "Sides.xml", "--set", "sides/side=1", "-o", "site.xml")
    assert (
        make_plan("site.xml").typesystem.get_type("site.Side").get_feature("side").rangeType.name == "uima.cas.Double"
    )


def test_steps_are_added_swapped_and_removed():
    changes = ["--after", "events=sides.py", "--before", "dates=container-closure", "--remove", "event-links"]
    cli("new-pipeline", *changes, "--swap", "containers=closest-linker", "-o", "site.xml")
    expected = [key for key in keys("clinical") if key != "event-links"]
    expected.insert(expected.index("events") + 1, "side-marker")
    expected.insert(expected.index("dates"), "container-closure")
    assert keys("site.xml") == expected
    assert make_plan("site.xml").step("containers").annotator.__name__ == "ClosestLinker"

    cli("new-pipeline", "-d", "site.xml", "--remove", "side-marker", "-o", "site.xml", "--overwrite")
    assert keys("site.xml") == [key for key in expected if key != "side-marker"]


def test_an_aggregate_can_be_added():
    cli(
        "new-pipeline",
        "-d",
        "chronocas.descriptors.Segmentation",
        "--add",
        "chronocas.descriptors.Times",
        "-o",
        "t.xml",
    )
    assert keys("t.xml") == keys("chronocas.descriptors.TimesAlone")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("new-pipeline --remove events", "not written, because it runs"),
        ("new-pipeline --before events=sides.py", 'Move "events" before it'),
        ("new-pipeline --remove event", 'Did you mean "events"'),
        ("new-pipeline --add tokeniser", 'Did you mean "tokenizer"'),
        ("new-pipeline --add lexicon", 'already has a step "lexicon"'),
        ("new-pipeline --add absent.py", "absent.py"),
        ("new-pipeline --set lexicon/lexicon=absent", "missing-resource"),
        ("new-pipeline --swap events", "NAME=VALUE"),
        ("new-pipeline --set events/l3=1", "Did you mean"),
        ("new-pipeline --feature events=lowr", 'Did you mean "lower"'),
        ("new-pipeline --feature dates=lower", "takes no features"),
        ("new-pipeline --feature events=spans('site.Absent')", "site.Absent"),
        ("new-step event-tagger", "Give --set EventTagger/model="),
        ("new-step sides.py:Path", "not a class with a process method"),
        ("new-step sides.py:Absent", "Absent"),
    ],
)
def test_a_wrong_call_writes_nothing(arguments, message):
    assert message in cli(*arguments.split(), "-o", "site.xml", status=2)
    assert not list(Path().glob("*.xml"))


def test_a_place_that_cannot_be_written_is_explained():
    assert "cannot-write" in cli("new-step", "sides.py", "-o", "sides.py/Sides.xml", status=2)


def test_a_pipeline_never_replaces_one_of_its_steps():
    cli("new-step", "sides.py", "-o", "Sides.xml")
    assert "one of the steps" in cli("new-pipeline", "--add", "Sides.xml", "-o", "Sides.xml", "--overwrite", status=2)
