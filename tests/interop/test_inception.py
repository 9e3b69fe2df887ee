import json
import re
from zipfile import ZipFile

import cassis
import pytest
from inception_project import Project, zipped
from xmi_samples import TYPES, full_note, labelled_notes, segmented_cas, to_merged, xmi

from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.inception.profile import ENTITY
from chronocas.engine.formats.inception.translation import entity_features
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.formats.xmi.consistency import violations
from chronocas.engine.formats.xmi.loading import load_xmi
from chronocas.engine.formats.xmi.reading import from_xmi
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.notes import Event, Note
from chronocas.engine.registry import Registry
from chronocas.typesystem.names import EVENT, LINK, TIMEX

profiles = pytest.mark.parametrize("merged", [True, False], ids=["merged", "split"])


def sources(path):
    return list(read_inputs([path], Registry()))


def read(path):
    return [to_note(source.load(TYPES)) for source in sources(path)]


def signed(name):
    return lambda document: document.replace('personId="007"', f'personId="{name}"')


@profiles
def test_the_layers_declare_all_that_the_documents_hold(tmp_path, merged):
    project = Project(tmp_path, [full_note()], merged)
    document = project.files["source/n1.xmi"]
    strictly = cassis.load_cas_from_xmi(document, cassis.load_typesystem(project.types()))
    assert [link.Governor.get_covered_text() for link in strictly.select(LINK)] == ["3/8/2021", "fever"]
    assert violations(load_xmi(document.encode(), TYPES)) == []
    layers = {layer["name"]: layer for layer in project.about["layers"]}
    assert layers[LINK]["attach_type"] == ({"name": ENTITY} if merged else None)
    assert layers[LINK]["cross_sentence"]
    features = [feature for layer in layers.values() for feature in layer["features"]]
    assert [feature["tag_set"] for feature in features if "tag_set" in feature] == project.about["tag_sets"]


def test_the_project_file_has_only_keys_that_inception_writes(tmp_path, shared):
    with ZipFile(shared / "interop/samples/inception/project-2024-span-relation.zip") as archive:
        real = json.loads(archive.read("exportedproject.json"))
    ours = Project(tmp_path, [full_note()]).about
    assert ours.keys() <= real.keys()
    for layer in ours["layers"]:
        assert layer.keys() <= real["layers"][0].keys()
        assert all(feature.keys() <= real["layers"][0]["features"][0].keys() for feature in layer["features"])


@profiles
def test_export_and_import_lose_nothing(tmp_path, merged):
    notes = [full_note(note_id) for note_id in ("../a b", "-x", "A", "a", "a?", "a!", "é" * 300)] + labelled_notes(3)
    project = Project(tmp_path, notes, merged)
    assert len({name.lower() for name in project.names}) == len(notes)
    assert all(re.fullmatch(r"\w[\w.()-]*", name) for name in project.names)
    for name in project.names:
        project.save(name)
    assert {note.note_id: note for note in read(project.export())} == {note.note_id: note for note in notes}


def test_empty_notes_are_left_out_and_named(tmp_path, caplog):
    assert Project(tmp_path, [Note("blank", " \n"), full_note()]).names == ["n1.xmi"]
    assert "blank is empty" in caplog.text


@pytest.mark.parametrize("prefix", ["", "/", "folder/"])
def test_curated_comes_first_then_finished_and_nothing_else(tmp_path, prefix, caplog):
    project = Project(tmp_path, map(full_note, "abcd"))
    for name in project.names:
        project.save(name, "INITIAL_CAS", edit=signed("initial"))
    project.save("a.xmi", edit=signed("ann")).save("a.xmi", "CURATION_USER", "CURATION_FINISHED", signed("curator"))
    project.save("b.xmi", edit=signed("ann"), updated=1).save("b.xmi", "bob", edit=signed("bob"), updated=2)
    project.save("b.xmi", "CURATION_USER", "CURATION_IN_PROGRESS", signed("curator"))
    project.save("c.xmi", state="IN_PROGRESS")
    assert [(note.note_id, note.person_id) for note in read(project.export(prefix))] == [("a", "curator"), ("b", "bob")]
    assert "left out 2 of 4" in caplog.text


def test_an_unpacked_export_gives_the_same(tmp_path):
    project = Project(tmp_path, map(full_note, "ab")).save("a.xmi", edit=signed("ann"))
    with ZipFile(project.export()) as archive:
        archive.extractall(tmp_path / "unpacked")
    assert read(tmp_path / "unpacked") == read(project.path)
    assert [note.note_id for note in read(tmp_path / "unpacked/source")] == ["a", "b"]


def test_a_finished_document_with_no_events_is_gold_with_none(tmp_path):
    project = Project(tmp_path, [])
    project.about["source_documents"] = [{"name": "typed in.txt", "state": "ANNOTATION_FINISHED"}]
    project.about["annotation_documents"] = [{"name": "typed in.txt", "user": "ann", "state": "FINISHED"}]
    project.files["annotation/typed in.txt/ann.xmi"] = xmi()
    assert read(project.export()) == [Note("typed in", "No fever.", events=[], times=[], links=[])]
    project.about["layers"] = []
    assert read(project.export()) == [Note("typed in", "No fever.")]


def add_by_hand(document):
    added = """<t:TemporalEntity xmi:id="900" sofa="1" begin="3" end="5" eventType="" reviewer="me"/>
        <t:TemporalEntity xmi:id="901" sofa="1" begin="13" end="15" timexType="DATE" polarity="POS"/>
        <t:TemporalEntity xmi:id="902" sofa="1" begin="4" end="4"/>
        <t:TemporalLink xmi:id="903" sofa="1" begin="3" end="5" Governor="901" Dependent="900"/>"""
    added = re.sub(r"<t:\w+", r'\g<0> xmlns:t="http:///chronocas/type.ecore"', added)
    return document.replace("<cas:View", f"{added}<cas:View").replace('members="', 'members="900 901 902 903 ')


def test_what_a_user_adds_needs_no_attributes(tmp_path):
    [source] = sources(Project(tmp_path, [full_note()]).save("n1.xmi", edit=add_by_hand).export())
    cas = source.load(TYPES)
    note = to_note(cas)
    assert note.events == [Event("e3", 2, 4), *full_note().events]
    assert [time.text for time in note.times] == ["on", "3/8/2021"]
    assert note.links == full_note().links
    assert cas.select(EVENT)[0].reviewer == "me"


def refusal(path):
    with pytest.raises(ChronocasError) as raised:
        read(path)
    return raised.value


@pytest.mark.parametrize("name", ["project-2019-curated.zip", "project-2024-span-relation.zip"])
def test_a_real_export_with_no_xmi_says_which_format_to_choose(shared, name):
    assert "UIMA CAS XMI (XML 1.0)" in refusal(shared / "interop/samples/inception" / name).message


def test_an_uncorrected_project_is_not_gold(tmp_path):
    assert refusal(Project(tmp_path, [full_note()]).path).code == "nothing-finished"


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"not a zip", "broken-zip"), (zipped({"ann.json": "{}"}), "no-xmi"), (None, "too-large")],
    ids=["damaged", "other format", "inflating"],
)
def test_a_bad_document_fails_alone(tmp_path, content, code):
    project = Project(tmp_path, map(full_note, "ab")).save("a.xmi").save("b.xmi")
    project.files["annotation/a.xmi/ann.zip"] = content or zipped({"ann.xmi": b" " * 17 * 2**20})
    bad, good = sources(project.export())
    with pytest.raises(ChronocasError, match=rf"{code}: a\.xmi in"):
        bad.load(TYPES)
    assert to_note(good.load(TYPES)) == full_note("b")


@pytest.mark.parametrize("about", ["{", "[]", '{"source_documents": [1]}'])
def test_a_damaged_project_file(tmp_path, about):
    (tmp_path / "export.zip").write_bytes(zipped({"exportedproject.json": about}))
    assert refusal(tmp_path / "export.zip").code == "not-a-project"


def test_the_plain_reader_reads_the_merged_profile(tmp_path):
    assert to_note(from_xmi(Project(tmp_path, [full_note()]).files["source/n1.xmi"], TYPES)) == full_note()


def test_translation_keeps_ids_and_features():
    cas = segmented_cas(full_note())
    merged = to_merged(cas)
    entities = {entity.xmiID: entity for entity in merged.select(ENTITY)}
    assert not merged.select(EVENT)
    for mention in (*cas.select(EVENT), *cas.select(TIMEX)):
        assert all(entities[mention.xmiID][name] == value for name, value in entity_features(mention).items())
    assert to_note(from_xmi(serialize(merged), TYPES)) == full_note()
