"""Damaged files of every format: each note is refused with a clear error, or else annotated and written everywhere."""

import base64
import json
import os
import random
import re
from dataclasses import dataclass

import pytest
from building import engine
from inception_project import Project
from xmi_samples import FOREIGN, FOREIGN_TYPES

from chronocas import ChronocasError
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.formats.jsonl import as_line
from chronocas.engine.records import from_record
from chronocas.engine.registry import Registry

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
TEXT = "PLAN: She had a cough for 3 days, and a biopsy on 3/8/2021. No fever yesterday.\n"
REGISTRY = Registry()
VALUE = re.compile(rb'(?<==")[^"]*|(?<=:")[^"]*|(?<=>)[^<\n]+|\d+|\w+')
ODD = [b"", b" ", b"0", b"1", b"2", b"-1", b"7", b"40", b"9" * 12, b"9" * 5000, b"1e999", b"NaN", b"null", b"[]", b"{}"]
ODD += [b"x", b"2021", b"2021-13-45", b"0000-00-00", b"9999-12-31", b"P9999Y", b"../x", b"\0", b"\xff", b"(", b")"]
ODD += ["🤒".encode(), "²".encode(), b"\\ud800", b"\n", b"\t", b";", b'"', b"<", b"&"]

E3C = f"""<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
 xmlns:custom="http:///webanno/custom.ecore" xmi:version="2.0">
<custom:EVENT xmi:id="2" sofa="1" begin="40" end="46" docTimeRel="BEFORE" polarity="POS" eventType="N/A" TLINK=""/>
<custom:TIMEX3 xmi:id="3" sofa="1" begin="50" end="58" timex3Class="DATE" value="2021-03-08" timexLink="4"/>
<custom:TIMEX3TimexLinkLink xmi:id="4" role="CONTAINS" target="2"/>
<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" sofaString="{TEXT.strip()}"/>
<cas:View sofa="1" members="2 3"/></xmi:XMI>"""
FHIR = {
    "resourceType": "DocumentReference",
    "id": "n",
    "date": "2021-03-16",
    "subject": {"reference": "Patient/p"},
    "content": [{"attachment": {"contentType": "text/plain", "data": base64.b64encode(TEXT.encode()).decode()}}],
}
BY_HAND = {
    "text": {"n.txt": TEXT},
    "csv": {"n.csv": f'note_id,note_date,note_text\nn,3/16/2021,"{TEXT}"\nm,,Fever.\n'},
    "fhir": {"n.ndjson": json.dumps(FHIR)},
    "marked": {"n.marked": "#note n date=2021-03-16\nA [biopsy|Tb #e1 @1] on {3/8|1 D 2021-03-08}. No [pain|Po neg]."},
    "penn": {"n.mrg": "( (S (NP-SBJ (PRP She)) (VP (VBD had)\n (NP (NN fever) (-NONE- *T*))) (. .)) )\n"},
    "conllu": {
        "n.conllu": "# text = No pain\n1\tNo\tno\tDET\tDT\t_\t2\tdet\t_\t_\n2\tpain\tpain\tNOUN\tNN\t_\t0\troot\t_\t_\n"
    },
    "e3c": {"n.xml": E3C},
    "foreign xmi": {"n.xmi": FOREIGN, "TypeSystem.xml": FOREIGN_TYPES},
}
WRITTEN = ["xmi", "ctakes", "brat", "anafora", "i2b2"]


def sample(name, folder):
    """A format's files by name."""
    if name in BY_HAND:
        return {file: content.encode() for file, content in BY_HAND[name].items()}
    note = engine()(TEXT, "2021-03-16", person_id="p")
    if name == "jsonl":
        return {"n.jsonl": as_line(note)}
    if name == "parquet":
        pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
        parquet.write_table(pyarrow.table({"note_id": ["n"], "note_text": [TEXT]}), folder / "n.parquet")
        return {"n.parquet": (folder / "n.parquet").read_bytes()}
    if name.startswith("inception"):
        project = Project(folder, [note])
        if name == "inception zip":
            return {"n.zip": project.save("note.xmi").export().read_bytes()}
        project.about["annotation_documents"] = [{"name": "note.xmi", "user": "ann", "state": "FINISHED"}]
        project.about["layers"] = [{"name": layer["name"]} for layer in project.about.pop("layers")]
        del project.about["tag_sets"]
        about, document = json.dumps(project.about), project.files["source/note.xmi"]
        return {"exportedproject.json": about.encode(), "annotation/note.xmi/ann.xmi": document.encode()}
    REGISTRY.format(name).write_note(engine().process(to_cas(note, engine().typesystem)), folder, "n")
    files = [path for path in (folder / name).rglob("*") if path.is_file() and path.name != "TypeSystem.xml"]
    return {path.relative_to(folder / name).as_posix(): path.read_bytes() for path in sorted(files)}


def damaged(content, chance):
    lines, values = content.splitlines(keepends=True), list(VALUE.finditer(content))
    if not values:
        return content
    kind, value, line = chance.random(), chance.choice(values), chance.randrange(len(lines))
    if kind < 0.8:
        new = chance.choice(ODD) if kind < 0.55 else chance.choice(values)[0]
        return content[: value.start()] + new + content[value.end() :]
    if kind < 0.9:
        return b"".join(lines[:line] + [lines[line]] * chance.choice([0, 2]) + lines[line + 1 :])
    place = chance.randrange(len(content))
    return content[:place] + (chance.randbytes(1) + content[place + 1 :] if kind < 0.98 else b"")


@dataclass
class OneNote:
    note: object
    started = "2021-01-01T00:00:00"
    system = "test"
    concept_ids = {}  # noqa: RUF012

    def __iter__(self):
        return iter([self.note])

    def by_patient(self):
        return iter([[self.note]])

    def lines(self):
        return iter([as_line(self.note)])

    def map_patients(self, work):
        return map(work, self.by_patient())


def loaded(folder):
    def attempt(action):
        try:
            return action()
        except ChronocasError as error:
            assert error.code != "unreadable", error  # The code for an exception that no reader foresaw.
            return None

    sources = attempt(lambda: list(read_inputs([folder], REGISTRY))) or []
    return [cas for source in sources if (cas := attempt(lambda source=source: source.load(engine().typesystem)))]


def annotate_and_write(cas, out):
    """A writer of the whole corpus that fails on one note would cost all the others."""
    engine().pipeline.process(cas)
    note = to_note(cas)
    from_record(json.loads(as_line(note)))
    for name in ("xmi", "ctakes"):
        REGISTRY.format(name).write_note(cas, out, "n")
    for name in ("timeline", "csv", "omop", "html"):
        REGISTRY.format(name).write_corpus(OneNote(note), out)


def lay_out(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("name", [*BY_HAND, *WRITTEN, "jsonl", "parquet", "inception", "inception zip"])
def test_a_damaged_file_is_refused_or_goes_all_the_way(tmp_path, name):
    whole = sample(name, tmp_path)
    assert loaded(lay_out(whole, tmp_path / "in"))
    for seed in range(ROUNDS):
        chance, files = random.Random(seed), dict(whole)
        for file in chance.choices(list(files), [len(content) for content in files.values()], k=chance.randint(1, 3)):
            files[file] = damaged(files[file], chance)
        for cas in loaded(lay_out(files, tmp_path / "in")):
            annotate_and_write(cas, tmp_path / str(seed))
