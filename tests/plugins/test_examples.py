import ast
from pathlib import Path

import pytest
from running import cli, table

import chronocas
from chronocas import plugin
from chronocas.annotators.learning import crf
from chronocas.annotators.learning.weights import unpack_weights
from chronocas.engine.models import read_model
from chronocas.engine.plan import make_plan
from chronocas.plugin import EVENT, Cas, add, select

ROOT = Path(__file__).parents[2]
DOSES = ROOT / "examples/doses/Doses.xml"
SECOND_TAGGER = ROOT / "examples/second_tagger/SecondTagger.xml"


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    path = tmp_path_factory.mktemp("examples") / "both.xml"
    cli("new-pipeline", "--add", DOSES, "--add", SECOND_TAGGER, "-o", path)
    return chronocas.load(path)


@pytest.mark.parametrize(
    ("text", "doses"),
    [
        ("aspirin 81mg and heparin 5,000 Units daily", [(81, "mg", "aspirin"), (5000, "units", "heparin")]),
        ("Gave .5 g of aspirin. 2 puffs were taken.", [(0.5, "g", "aspirin"), (2, "puffs", None)]),
        ("aspirin was stopped after creatinine 1.2 mg/dL, 3 glasses, 5-10 mg, 5 to 10 mg or 5 mg per kg", []),
    ],
)
def test_doses(both, text, doses):
    cas = Cas(both.typesystem, sofa_string=text)
    for drug in (drug for drug in ("aspirin", "heparin") if drug in text):
        add(cas, EVENT, text.index(drug), text.index(drug) + len(drug), eventType="TREATMENT")
    assert [(d.amount, d.unit, d.drug) for d in select(both.process(cas), "example.type.Dose")] == doses


def test_workers_write_the_format_of_a_file_that_the_descriptor_names():
    Path("note.txt").write_text("She was started on metoprolol 25 mg twice daily.")
    cli("new-pipeline", "--add", DOSES, "-o", "site.xml")
    cli("run", "note.txt", "-d", "site.xml", "--to", "doses", "--workers", 2, "-o", "out")
    [row] = table(Path("out/doses/note.csv"))
    assert row == {"begin": "30", "end": "35", "amount": "25.0", "unit": "mg", "drug": "metoprolol"}


def test_the_second_taggers_spans_have_the_right_offsets(both):
    cas = both.process(Cas(both.typesystem, sofa_string="İİ \U0001f600 Seen May 4.\nCall 5pm."))
    assert [(t.get_covered_text(), t.kind) for t in select(cas, "example.type.OtherTime")] == [
        ("May 4", "DATE"),
        ("5pm", "TIME"),
    ]


def test_the_crf_learns_from_the_second_tagger():
    feature = "spans('example.type.OtherTime', 'kind')"
    changes = ["--before", f"time-tagger={SECOND_TAGGER}", "--feature", f"time-tagger={feature}"]
    said = cli("new-pipeline", "-d", "chronocas.descriptors.TimesAlone", *changes, "-o", "fed.xml")
    assert "--task time-tagger" in said
    cli("train", ROOT / "resources/corpus/train/ward-01.marked", "-d", "fed.xml", "--task", "time-tagger", "-o", "site")

    config = make_plan("site").step("time-tagger").config
    rows, weights = unpack_weights(read_model(config.model, crf.KIND, config.features))
    assert weights[rows[feature]["B-DATE"]].any()
    assert [time.value for time in chronocas.load("site")("Seen on May 4, 2021.").times] == ["2021-05-04"]


def test_the_examples_import_only_the_promised_names_and_the_manual_lists_them_all():
    for path in ROOT.glob("examples/*/*.py"):
        modules = {node.module for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)}
        assert {module for module in modules if module.startswith("chronocas")} == {"chronocas.plugin"}
    manual = (ROOT / "docs/plugins.md").read_text()
    assert [name for name in plugin.__all__ if f"`{name}" not in manual] == []
