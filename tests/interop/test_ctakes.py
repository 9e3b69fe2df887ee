from collections import Counter

import cassis
import pytest
from xmi_samples import TYPES, full_note, segmented_cas, to_types_xml

from chronocas.engine.conversion import to_note
from chronocas.engine.formats.ctakes import types
from chronocas.engine.formats.ctakes.writing import to_ctakes, write_ctakes
from chronocas.engine.formats.xmi.reading import XmiSource, from_xmi
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.writing import to_xmi
from chronocas.engine.notes import Link
from chronocas.typesystem.access import add, add_link, select
from chronocas.typesystem.names import EVENT, TIMEX


@pytest.fixture(params=["with its type system", "alone"])
def real(request, shared):
    path = shared / "interop/samples/ctakes/real-output.xmi"
    return from_xmi(path.read_bytes(), TYPES) if request.param == "alone" else XmiSource(path).load(TYPES)


def counts(cas):
    return Counter(structure.type.name for structure in cas.select_all_fs())


def test_mentions_become_events(real):
    note = to_note(real)
    events = {event.text: event for event in note.events}
    assert (note.note_id, note.times, note.links) == ("mts_sample_note_97_1152", None, None)
    assert (events["chills"].category, events["chills"].polarity) == ("PROBLEM", "NEG")
    assert (events["ultrasound"].category, events["ultrasound"].modality) == ("TEST", "CONDITIONAL")
    assert (events["gastric bypass"].category, events["antibiotics"].category) == ("TREATMENT", "TREATMENT")
    assert [concept.cui for concept in events["MEDICATIONS"].concepts] == ["C0013227"]
    assert events["abdominal hernias"].polarity == "NEG"
    assert not {"hernias", "abdomen"} & events.keys()


def test_a_second_run_doubles_nothing(real):
    assert counts(from_xmi(to_xmi(real), TYPES, to_types_xml(real.typesystem))) == counts(real)


def test_its_own_annotations_are_kept_and_get_our_times_and_links(real):
    before = {name: count for name, count in counts(real).items() if not name.startswith("chronocas")}
    surgery = next(event for event in select(real, EVENT) if event.begin == 734)
    add_link(real, add(real, TIMEX, 745, 758, timexType="DATE", value="2007-12"), "CONTAINS", surgery)
    theirs = to_ctakes(real)
    assert before.items() <= counts(theirs).items()
    assert not any(name.startswith("chronocas") for name in counts(theirs))
    [link] = theirs.select(types.RELATION)
    assert (link.arg1.argument.time.normalizedForm, link.arg2.argument.type.name) == ("2007-12", types.PROCEDURE)


def test_temporal_output_brings_times_and_links(shared):
    note = to_note(XmiSource(shared / "interop/samples/design/ctakes-temporal.xmi").load(TYPES))
    assert [(event.text, event.doc_time_rel) for event in note.events] == [("Fever", "BEFORE")]
    assert [(time.text, time.kind, time.value) for time in note.times] == [("yesterday", "DATE", "2020")]
    assert note.links == [Link("t1", "CONTAINS", "e1")]


def test_what_we_write_reads_back(tmp_path):
    write_ctakes(segmented_cas(expected := full_note()), tmp_path, "n")
    note = to_note(XmiSource(tmp_path / "ctakes/n.xmi").load(TYPES))
    expected.times[0].mod = None  # cTAKES has no place for it.
    for field in ("note_id", "person_id", "note_date", "birth_date", "times", "links"):
        assert getattr(note, field) == getattr(expected, field)
    for field in ("begin", "category", "polarity", "modality", "experiencer", "doc_time_rel", "concepts"):
        assert [getattr(event, field) for event in note.events] == [getattr(event, field) for event in expected.events]


def test_a_files_time_stamp_is_not_the_notes_date():
    written = serialize(to_ctakes(segmented_cas(full_note())))
    from_file = written.replace("<cas:View", '<structured:DocumentPath xmi:id="900" documentPath="a/n1"/><cas:View')
    note = to_note(from_xmi(from_file.replace('members="', 'members="900 '), TYPES))
    assert (note.note_date, note.person_id) == (None, None)


def test_our_declarations_agree_with_those_of_ctakes(shared):
    real = cassis.load_typesystem(shared / "interop/samples/ctakes/TypeSystem.xml")
    for declared in cassis.load_typesystem(types.DECLARATIONS).get_types():
        assert real.get_type(declared.name).supertype.name == declared.supertype.name
        for feature in declared.features:
            theirs = real.get_type(declared.name).get_feature(feature.name)
            assert (theirs.rangeType.name, bool(theirs.multipleReferencesAllowed)) == (feature.rangeType.name, False)
