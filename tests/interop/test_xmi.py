from concurrent.futures import ProcessPoolExecutor

import cassis
import pytest
from building import covered, engine
from hypothesis import given
from lxml import etree
from xmi_samples import FOREIGN, FOREIGN_TYPES, TYPES, awkward_notes, full_note, segmented_cas, type_system, xmi

from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.loading import add_types, load_xmi
from chronocas.engine.formats.xmi.reading import XmiSource, from_xmi
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.writing import to_xmi, write_xmi
from chronocas.engine.pipeline import LONGEST_NOTE
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import POS, TOKEN

ANNOTATION = "uima.tcas.Annotation"
ID = "{http://www.omg.org/XMI}id"


def load(folder, content, types=None, name="note.xmi"):
    folder.mkdir(exist_ok=True)
    if types:
        (folder / "TypeSystem.xml").write_text(types)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return XmiSource(folder / name).load(TYPES)


def structures(document):
    root = etree.fromstring(document.encode())
    return {e.get(ID): (e.tag, dict(e.attrib), sorted((c.tag, c.text) for c in e)) for e in root if e.get(ID)}


def segment(cas):
    return engine("chronocas.descriptors.Segmentation").process(cas)


def test_every_field_survives():
    assert to_note(from_xmi(to_xmi(to_cas(full_note(), TYPES)), TYPES)) == full_note()


@given(awkward_notes())
def test_both_loaders_read_what_was_written(note):
    cas = segmented_cas(note)
    written = serialize(cas)
    for loaded in (load_xmi(written, TYPES), cassis.load_cas_from_xmi(written, TYPES)):
        assert to_note(loaded) == to_note(cas)
        assert covered(loaded, TOKEN) == covered(cas, TOKEN)
    assert to_note(cas).text == note.text


@given(awkward_notes())
def test_a_second_run_changes_nothing(note):
    first = to_xmi(segmented_cas(note))
    assert to_xmi(from_xmi(first, TYPES)) == first
    assert len(segment(from_xmi(first, TYPES)).select(TOKEN)) == len(from_xmi(first, TYPES).select(TOKEN))


@pytest.mark.parametrize("types", [FOREIGN_TYPES, None], ids=["declared", "inferred"])
def test_foreign_types_pass_through_two_runs(tmp_path, types):
    write_xmi(segment(load(tmp_path / "in", FOREIGN, types)), tmp_path / "one", "n")
    write_xmi(segment(XmiSource(tmp_path / "one/xmi/n.xmi").load(TYPES)), tmp_path / "two", "n")
    written = (tmp_path / "two/xmi/n.xmi").read_text()
    assert structures(FOREIGN).items() <= structures(written).items()
    assert written == (tmp_path / "one/xmi/n.xmi").read_text()
    assert '<cas:View sofa="30" members="24"/>' in written


@pytest.mark.parametrize("types", [FOREIGN_TYPES, None], ids=["declared", "inferred"])
def test_an_unindexed_annotation_after_an_emoji_has_the_right_offsets(tmp_path, types):
    cas = load(tmp_path, FOREIGN, types)
    [drug] = cas.select("org.example.Drug")
    assert [part.get_covered_text() for part in drug.parts.elements] == ["81 mg", "aspirin"]
    assert drug.dose is drug.parts.elements[0]
    assert covered(cas.get_view("other"), "org.example.Dose") == ["ab"]


def test_what_cassis_cannot_load(tmp_path):
    features = {"from": "org.example.Level", "slots": "FSArray"}
    types = type_system({"org.example.Level": ("uima.cas.String", {}), "org.example.A": (ANNOTATION, features)})
    source = xmi('<x:A xmi:id="2" sofa="1" begin="0" end="2" from="low" slots="0 2"/>', members="2")
    assert structures(source).items() <= structures(to_xmi(load(tmp_path, source, types))).items()


def test_imports_are_followed_for_files_but_not_for_strings(tmp_path):
    (tmp_path / "drugs.xml").write_text(FOREIGN_TYPES)
    importing = type_system({}, f'<import location="{tmp_path.as_uri()}/drugs.xml"/>')
    assert load(tmp_path, FOREIGN, importing).select("org.example.Drug")[0].score == 0.5
    assert from_xmi(FOREIGN, TYPES, importing).select("org.example.Drug")[0].score == "0.5"


def test_files_that_share_a_type_system_share_its_work(tmp_path):
    first = load(tmp_path, FOREIGN, FOREIGN_TYPES)
    assert load(tmp_path, xmi(), name="other.xmi").typesystem is first.typesystem
    assert load(tmp_path / "plain", xmi()).typesystem is TYPES


def test_dkpro_tags_need_no_type_system(tmp_path):
    body = '<seg:Token xmi:id="2" sofa="1" begin="3" end="8" pos="3" order="0"/>'
    body += '<pos:POS_NOUN xmi:id="3" sofa="1" begin="3" end="8" PosValue="NN"/>'
    assert [tag.PosValue for tag in load(tmp_path, xmi(body, members="2 3")).select(POS)] == ["NN"]


OURS = '<our:NoteMetadata xmi:id="2" sofa="1" noteId="ours"/>'
DKPRO = '<meta:DocumentMetaData xmi:id="3" sofa="1" begin="0" end="9" documentId="3" documentTitle="title"/>'
INCEPTION = type_system({"de.tudarmstadt.ukp.clarin.webanno.api.type.CASMetadata": (ANNOTATION, {})})


@pytest.mark.parametrize(
    ("source", "types", "expected"),
    [
        (xmi(OURS + DKPRO, members="2 3"), None, "ours"),
        (xmi(DKPRO, members="3"), None, "3"),
        (xmi(DKPRO, members="3"), INCEPTION, "title"),
        (xmi(), None, "note"),
    ],
)
def test_the_id(tmp_path, source, types, expected):
    cas = load(tmp_path, source, types)
    assert metadata(cas).noteId == expected
    assert len(cas.select("uima.tcas.DocumentAnnotation")) == source.count("<meta:")


def event(attributes, text="SECRET 🤒"):
    return xmi(f'<our:Event xmi:id="2" sofa="1" {attributes}/>', text, members="2")


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("", "broken-xml"),
        (xmi(text="SECRET")[:-60], "broken-xml"),
        ("<SECRET/>", "not-xmi"),
        ('<!DOCTYPE x [<!ENTITY e "SECRET">]>' + xmi(text="&e;"), "unsafe-xml"),
        (event('begin="0" end="10"'), "broken-xmi"),
        (event('begin="-1" end="2"'), "broken-xmi"),
        (event('begin="3" end="2"'), "broken-xmi"),
        (event('begin="0" end="8"'), "broken-xmi"),
        (event('begin="SECRET" end="2"'), "broken-xmi"),
        (event('begin="0" end="2" dateConfidence="SECRET"'), "broken-xmi"),
        (xmi('<our:TemporalLink xmi:id="2" sofa="1" begin="0" end="2" Governor="9"/>'), "broken-xmi"),
        (xmi('<seg:Token xmi:id="2" sofa="1" begin="0" end="2" pos="2"/>', members="2"), "broken-xmi"),
        (xmi('<x:A xmi:id="2"/><x:A xmi:id="2"/>'), "broken-xmi"),
        (xmi(members="9"), "broken-xmi"),
        (xmi(members="1"), "broken-xmi"),
        (xmi().replace("sofaString", "sofaURI"), "no-text"),
        (xmi('<our:NoteMetadata xmi:id="2" sofa="1" formatVersion="2" order="x"/>', members="2"), "newer-format"),
        (xmi('<our:NoteMetadata xmi:id="2" sofa="1" noteDate="SECRET"/>', members="2"), "bad-date"),
        (xmi('<our:NoteMetadata xmi:id="2" sofa="1" replacedCharacters="99:0"/>', members="2"), "broken-xmi"),
    ],
)
def test_a_broken_file_is_named_and_not_quoted(tmp_path, source, code):
    with pytest.raises(ChronocasError) as raised:
        load(tmp_path, source)
    assert raised.value.code == code
    assert "note.xmi" in raised.value.message
    assert "SECRET" not in raised.value.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encodings(tmp_path, encoding):
    assert load(tmp_path, xmi(text="fièvre").encode(encoding)).sofa_string == "fièvre"
    assert from_xmi('<?xml version="1.0" encoding="UTF-16"?>' + xmi(text="fièvre"), TYPES).sofa_string == "fièvre"


def write_own_type(out, number):
    value = ("3", "3 2", "word")[number % 3]
    body = f'<x:T{number} xmi:id="2" f{number}="a"/><x:Shared xmi:id="3" value="{value}"/>'
    write_xmi(from_xmi(xmi(body, members="2 3"), TYPES), out, f"n{number}")


def test_one_type_system_covers_what_parallel_workers_write(tmp_path):
    with ProcessPoolExecutor(3) as pool:
        list(pool.map(write_own_type, [tmp_path] * 9, range(9)))
    types = cassis.load_typesystem(tmp_path / "xmi/TypeSystem.xml")
    loaded = [cassis.load_cas_from_xmi(tmp_path / f"xmi/n{number}.xmi", types) for number in range(9)]
    assert [cas.select("org.example.Shared")[0].value for cas in loaded] == ["3", "3 2", "word"] * 3


def test_a_note_past_the_limit_is_refused_before_it_is_built():
    with pytest.raises(ChronocasError, match="too-long"):
        from_xmi(xmi(text="a" * (LONGEST_NOTE + 1), members="99"), TYPES)


def test_a_cas_gets_the_types_that_it_lacks():
    theirs = cassis.TypeSystem()
    mark = theirs.create_type("Mark")
    theirs.create_feature(mark, "next", mark)
    cas = cassis.Cas(theirs, sofa_string="🤒\0 fever", document_language="en")
    cas.add(mark(begin=0, end=1, next=mark(begin=3, end=8)))
    bare = theirs.create_type(TOKEN)
    cas.add(bare(begin=3, end=8))  # It gains features, so every structure is made again.
    add_types(cas, TYPES)
    widened = segment(cas).typesystem
    assert (cas.sofa_string, cas.document_language) == ("🤒\0 fever", "en")
    assert cas.select("Mark")[0].next.get_covered_text() == "fever"
    assert covered(cas, TOKEN) == ["fever"]
    add_types(cas, TYPES)
    assert cas.typesystem is widened
