import sys
from pathlib import Path

import pytest
from building import primitive_xml
from running import cli, table

import chronocas

SEGMENT = ["run", "--examples", "-d", "chronocas.descriptors.Segmentation", "-o", "out"]
PRELUDE = """
from chronocas.plugin import *

def fail(*arguments):
    raise KeyError("SECRET")

class Failing:
    process = fail

@word_feature
def lower(word):
    return word
"""


def hook(name, offer):
    return f"{PRELUDE}\n@hookimpl\ndef chronocas_{name}():\n    return {offer}\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lays out what pip would for a package of one module."""

    def installed(code):
        (tmp_path / "faulty.py").write_text(code)
        (about := tmp_path / "faulty-1.0.dist-info").mkdir()
        (about / "METADATA").write_text("Name: faulty\nVersion: 1.0\n")
        (about / "entry_points.txt").write_text("[chronocas]\nfaulty = faulty\n")
        monkeypatch.syspath_prepend(tmp_path)

    yield installed
    sys.modules.pop("faulty", None)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import absent_library", "No module named 'absent_library'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        (hook("annotators", "1 / 0"), "ZeroDivisionError"),
        (hook("anotators", "{}"), "chronocas_anotators"),
        (hook("annotators", "{}").replace("@hookimpl", ""), "needs the decorator @hookimpl"),
        (hook("annotators", "{'failing': Failing()}"), '"failing" is not a class'),
    ],
)
def test_a_plugin_that_fails_to_load_is_named_and_stops_only_what_needs_it(install, code, reason):
    install(code)
    listing = " ".join(cli("describe").split())
    assert 'FAILED. The plugin "faulty" failed to load' in listing
    assert reason in listing
    assert "event-tagger" in listing
    Path("needs.xml").write_text(primitive_xml("failing"))
    with pytest.raises(chronocas.ChronocasError, match='The plugin "faulty" failed'):
        chronocas.load("needs.xml")


def test_a_file_that_fails_to_load_stops_the_command():
    Path("mine.py").write_text("import absent_library")
    assert 'mine.py" failed to load' in cli(*SEGMENT, "--plugin", "mine.py", status=2)


@pytest.mark.parametrize(
    ("code", "offer"),
    [
        (hook("annotators", "{'tokenizer': Failing}"), 'annotator "tokenizer"'),
        (hook("features", "[lower]"), 'feature "lower"'),
        (hook("formats", "[Format('csv', '')]"), 'format "csv"'),
    ],
)
def test_a_clash_names_both_plugins(install, code, offer):
    install(code)
    said = cli("describe", status=2)
    assert '"chronocas.' in said
    assert f'"faulty" both offer the {offer}' in said


def test_an_annotator_that_raises_in_a_worker_is_named(install):
    install(hook("annotators", "{'failing': Failing}"))
    cli("new-pipeline", "-d", "chronocas.descriptors.Segmentation", "--add", "failing", "-o", "site.xml")
    cli("run", "--examples", "-d", "site.xml", "--workers", 2, "-o", "out", status=1)
    reasons = {row["reason"] for row in table(Path("out/errors.csv"))}
    assert reasons == {'"failing" (Failing) raised KeyError in faulty.py line 5.'}


@pytest.mark.parametrize(("call", "status"), [("read", 1), ("write_note", 1), ("write_corpus", 2)])
def test_a_format_that_raises_is_named(install, call, status):
    install(hook("formats", f"[Format('odd', '', {call}=fail)]"))
    said = cli(*SEGMENT, "--from" if call == "read" else "--to", "odd", status=status)
    said += "".join(row["reason"] for path in Path("out").glob("errors.csv") for row in table(path))
    assert 'The format "odd" of the plugin "faulty" raised KeyError in faulty.py line 5.' in said
    assert "SECRET" not in said
