"""Shorthands for tests of `run` and `convert`."""

import csv
import json
from pathlib import Path

from building import primitive_xml
from click.testing import CliRunner

from chronocas.cli import main

TOY_PLUGIN = Path(__file__).with_name("toy_plugin.py")
_TOY_MODEL = """
<externalResourceDependencies><externalResourceDependency><key>model</key></externalResourceDependency>
</externalResourceDependencies>
<resourceManagerConfiguration><externalResources><externalResource><name>words</name>
<fileResourceSpecifier><fileUrl>file:words.model</fileUrl></fileResourceSpecifier></externalResource>
</externalResources><externalResourceBindings><externalResourceBinding><key>model</key>
<resourceName>words</resourceName></externalResourceBinding></externalResourceBindings></resourceManagerConfiguration>
"""


def toy_descriptor(folder):
    (folder / "words.model").write_text("fever cough")
    (folder / "toy.xml").write_text(primitive_xml("toy", after=_TOY_MODEL))
    return folder / "toy.xml"


def cli(*arguments, status=0, stdin=None):
    """What the command printed, once its exit status is known to be `status`."""
    result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def numbered_notes(count):
    return [
        {"note_id": f"{n:03}", "person_id": f"p{n % 3}", "note_date": f"2021-03-{28 - n % 28:02}", "note_text": text}
        for n in range(count)
        for text in [f"Day {n}: fever" + ", cough" * (n % 4)]
    ]


def write_jsonl(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def annotations(out):
    return [json.loads(line) for line in (out / "annotations.jsonl").read_text().splitlines()]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(out):
    """Every result file's bytes. The journal and run.json tell how the run went, and so may differ."""
    others = ("chronocas.journal", "run.json", ".xmi.lock")
    files = [path for path in out.rglob("*") if path.is_file() and path.name not in others]
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}
