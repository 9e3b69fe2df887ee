"""The default pipeline gives the same findings however a note comes: as text, as XMI, or as someone's own CAS."""

from dataclasses import replace

import cassis
import pytest
from building import engine
from inception_project import Project
from running import annotations, cli, contents
from xmi_samples import FOREIGN_TYPES, labelled_notes, segmented_cas, type_system, unlabelled

from chronocas import ChronocasError
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.formats.xmi.consistency import violations
from chronocas.engine.formats.xmi.loading import add_types
from chronocas.engine.formats.xmi.reading import from_xmi
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.writing import to_xmi
from chronocas.engine.notes import Event, Note
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import add, offsets, select
from chronocas.typesystem.names import EVENT, SENTENCE, TOKEN

TEXT = "🤒 She had a biopsy yesterday. No fever."
DOSE = "org.example.Dose"


@pytest.mark.parametrize("with_tokens", [False, True])
@pytest.mark.parametrize("their_types", [FOREIGN_TYPES, None], ids=["declared", "undeclared"])
def test_xmi_gives_what_text_gives(with_tokens, their_types):
    for note in map(unlabelled, labelled_notes(2)):
        given = segmented_cas(note) if with_tokens else to_cas(note, engine().typesystem)
        add_types(given, cassis.load_typesystem(type_system({DOSE: ("uima.tcas.Annotation", {"unit": "String"})})))
        add(given, DOSE, 0, 3, unit="mg")
        cas = engine().process(from_xmi(serialize(given), engine().typesystem, their_types))
        assert to_note(cas) == engine().annotate(note)
        assert [dose.unit for dose in cas.select(DOSE)] == ["mg"]
        assert violations(cas) == []


def test_a_second_run_writes_the_same_files(tmp_path):
    formats = ["--to", "xmi,jsonl,timeline"]
    cli("run", "--examples", *formats, "-o", tmp_path / "first")
    cli("run", tmp_path / "first", *formats, "-o", tmp_path / "second")
    cli("run", tmp_path / "first", *formats, "--replace", "-o", tmp_path / "redone")
    assert contents(tmp_path / "first") == contents(tmp_path / "second")
    assert annotations(tmp_path / "first") == annotations(tmp_path / "redone")


@pytest.mark.parametrize("merged", [True, False], ids=["merged", "split"])
def test_a_project_that_comes_back_unedited_loses_nothing_and_gains_nothing(tmp_path, merged):
    notes = [engine().annotate(unlabelled(note)) for note in labelled_notes(2)]
    project = Project(tmp_path, notes, merged)
    for name in project.names:
        project.save(name)
    returned = [source.load(engine().typesystem) for source in read_inputs([project.export()], Registry())]
    assert list(map(to_note, returned)) == notes
    assert [to_note(engine().process(cas)) for cas in returned] == notes == list(engine().stream(notes))


def test_ctakes_mentions_get_times_links_and_dates(shared, tmp_path):
    cli("run", shared / "interop/samples/ctakes/real-output.xmi", "--to", "jsonl,ctakes", "-o", tmp_path)
    [note] = annotations(tmp_path)
    assert next(event["date"] for event in note["events"] if event["begin"] == 734) == "2007-12"
    written = (tmp_path / f"ctakes/{note['note_id']}.xmi").read_text("utf-8")
    assert written.count(":TemporalTextRelation ") == len(note["links"])


@pytest.mark.parametrize(
    ("field", "value"), [("polarity", "neg"), ("date", "3/8/2021"), ("latest", "2021-02-30"), ("date", "2021-W01-1")]
)
def test_a_value_that_was_mistyped_is_refused(field, value):
    cas = to_cas(Note("n", "fever", events=[replace(Event("e", 0, 5), **{field: value})]), engine().typesystem)
    with pytest.raises(ChronocasError, match=f"the {field} of the Event at 0 to 5 must be"):
        engine().process(cas)


def biopsy_date(cas):
    return next(event.date for event in cas.select(EVENT) if "biopsy" in event.get_covered_text())


def test_a_cas_without_our_types_is_annotated_in_place():
    types = cassis.TypeSystem()
    cas = cassis.Cas(types, sofa_string=TEXT)
    cas.add(own := types.create_type(DOSE)(begin=2, end=5))
    assert engine().process(cas, date="2021-03-16", person_id="p") is cas
    assert cas.select(DOSE)[0] is own
    assert not types.contains_type(EVENT)
    assert to_note(cas).events == engine()(TEXT, "2021-03-16").events
    reloaded = cassis.load_cas_from_xmi(cas.to_xmi(), cassis.load_typesystem(cas.typesystem.to_xml()))
    assert (biopsy_date(reloaded), to_note(reloaded).person_id) == ("2021-03-15", "p")


@pytest.mark.parametrize("is_dkpro", [True, False], ids=["DKPro's", "with no features"])
def test_a_cas_keeps_its_own_tokens(is_dkpro):
    bare = type_system(dict.fromkeys([TOKEN, SENTENCE], ("uima.tcas.Annotation", {})))
    cas = cassis.Cas(
        cassis.load_dkpro_core_typesystem() if is_dkpro else cassis.load_typesystem(bare), sofa_string=TEXT
    )
    spans = [(0, 1), (2, 5), (6, 9), (10, 11), (12, 18), (19, 28), (28, 29), (30, 32), (33, 39)]
    for span in spans:
        add(cas, TOKEN, *span)
    engine().process(cas, date="2021-03-16")
    assert [offsets(token) for token in select(cas, TOKEN) if token.pos] == spans
    assert biopsy_date(from_xmi(to_xmi(cas), cas.typesystem)) == "2021-03-15"


@pytest.mark.parametrize(
    ("text", "fields", "message"), [(None, {}, "no text"), ("x", {"birthdate": "1950-01-02"}, '"birth_date"')]
)
def test_a_wrong_call_to_process(text, fields, message):
    with pytest.raises(ChronocasError, match=message):
        engine().process(cassis.Cas(sofa_string=text), **fields)
