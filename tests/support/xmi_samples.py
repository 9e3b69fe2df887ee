"""Notes and XMI for the tests of XMI, INCEpTION and cTAKES."""

from dataclasses import replace
from pathlib import Path

from building import engine
from hypothesis import strategies as st

from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.formats.inception.profile import with_entity_type
from chronocas.engine.formats.inception.translation import merged_xml
from chronocas.engine.formats.marked import read_marked
from chronocas.engine.formats.xmi.loading import load_xmi
from chronocas.engine.formats.xmi.types import describe, types_xml
from chronocas.engine.notes import Concept, Event, Link, Note, Section, Time
from chronocas.typesystem.access import default_typesystem

ROOT = Path(__file__).resolve().parents[2]
TYPES = default_typesystem()

PIECES = ["fever", "Plan:", "3/8/2021", ". ", " ", "\r\n", "\n\n", "\r", "\t", "🤒", "\0", "\f", "\ud83d", "\ufffe"]
PIECES += ["<b>", "&amp;", "]]>", '"', "'", "é", "\u00a0", "\u200b", "\u2028", "\u2060", "\x85", "\ufeff"]
awkward_text = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@st.composite
def awkward_notes(draw):
    """Notes whose events, times and sections begin and end anywhere."""
    text = draw(awkward_text)
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    some = st.lists(spans, max_size=3) if text else st.just([])
    events = [Event(f"e{n}", *span, date_basis='a <b> & "c"\r\n\t🤒') for n, span in enumerate(draw(some))]
    times = [Time(f"t{n}", *span) for n, span in enumerate(draw(some))]
    links = [Link(time.id, "CONTAINS", event.id, draw(st.floats(0, 1))) for time in times for event in events]
    sections = [Section(*span, "PLAN") for span in draw(some)] or None
    return Note("<n> 🤒", text, sections=sections, events=events, times=times, links=links)


def full_note(note_id="n1"):
    """Every field has a value."""
    text = "🤒 No fever\0 on 3/8/2021.\r\nPlan: possible biopsy."
    fever = Event("e1", 5, 10, "PROBLEM", "NEG", "FACTUAL", "PATIENT", "BEFORE", "NONE", "ACTUAL", "N/A")
    fever.concepts = [Concept(5, 10, "C0015967", "T184", "Fever")]
    fever.date = fever.earliest = fever.latest = "2021-03-08"
    fever.date_basis, fever.date_confidence = 'within "3/8/2021"', 0.9123456789012
    fever.encounter_confidence = 0.25
    biopsy = Event("e2", 41, 47, "TEST", "POS", "POSSIBLE", "OTHER", "AFTER", "NONE", "HEDGED", "N/A")
    biopsy.concepts = [Concept(41, 47, "C0005558", "T060", "Biopsy")]
    return Note(
        *(note_id, text, "007", "2021-03-16", "2021-03-01", "2021-03-17", "1950-01-02"),
        sections=[Section(26, 48, "PLAN")],
        events=[fever, biopsy],
        times=[Time("t1", 15, 23, "DATE", "NA", "2021-03-08")],
        links=[Link("t1", "CONTAINS", "e1", 0.97), Link("e1", "BEFORE", "e2")],
    )


def labelled_notes(count):
    paths = sorted((ROOT / "resources/corpus/train").glob("*.marked"))
    return [to_note(to_cas(next(read_marked(path)), TYPES)) for path in paths[:count]]


def unlabelled(note):
    return replace(note, sections=None, events=None, times=None, links=None)


def segmented_cas(note):
    segmenter = engine("chronocas.descriptors.Segmentation")
    return segmenter.process(to_cas(note, segmenter.typesystem))


def xmi(body="", text="No fever.", members=""):
    """A file in which `x` is the package of some other tool, and `our` is ours."""
    return (
        '<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore" xmi:version="2.0" '
        'xmlns:x="http:///org/example.ecore" xmlns:our="http:///chronocas/type.ecore" '
        'xmlns:seg="http:///de/tudarmstadt/ukp/dkpro/core/api/segmentation/type.ecore" '
        'xmlns:pos="http:///de/tudarmstadt/ukp/dkpro/core/api/lexmorph/type/pos.ecore" '
        'xmlns:meta="http:///de/tudarmstadt/ukp/dkpro/core/api/metadata/type.ecore">\n'
        f'<cas:NULL xmi:id="0"/>\n{body}\n<cas:Sofa xmi:id="1" sofaNum="1" sofaID="_InitialView" sofaString="{text}"/>'
        f'<cas:View sofa="1" members="{members}"/></xmi:XMI>'
    )


def type_system(types, imports=""):
    """`types` maps each name to its supertype and its features' ranges. A range that ends with * may be shared."""

    def feature(name, range_name):
        shared = "<multipleReferencesAllowed>true</multipleReferencesAllowed>" * range_name.endswith("*")
        full = range_name.rstrip("*") if "." in range_name else f"uima.cas.{range_name.rstrip('*')}"
        return (
            f"<featureDescription><name>{name}</name><rangeTypeName>{full}</rangeTypeName>{shared}</featureDescription>"
        )

    described = "".join(
        f"<typeDescription><name>{name}</name><supertypeName>{supertype}</supertypeName>"
        f"<features>{''.join(feature(*item) for item in features.items())}</features></typeDescription>"
        for name, (supertype, features) in types.items()
    )
    return (
        '<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">'
        f"<imports>{imports}</imports><types>{described}</types></typeSystemDescription>"
    )


FOREIGN_TYPES = type_system(
    {
        "org.example.Drug": (
            "uima.tcas.Annotation",
            {"type": "String", "count": "Integer", "score": "Double", "sure": "Boolean", "dose": "org.example.Dose"}
            | {"tags": "StringArray", "parts": "FSArray", "sizes": "IntegerArray", "raw": "ByteArray"}
            | {"chain": "FSList", "words": "StringList", "shared": "StringArray*"},
        ),
        "org.example.Dose": ("uima.tcas.Annotation", {"unit": "String"}),
        "org.example.Run": ("uima.cas.TOP", {"first": "org.example.Drug"}),
    }
)
FOREIGN = xmi(
    """<x:Drug xmi:id="20" sofa="1" begin="3" end="10" type="a &amp; b" count="21" score="0.5" sure="true" dose="21"
         parts="21 20" sizes="7 8" raw="00FF" chain="21 21" shared="23"><tags>two words</tags><tags>&lt;</tags>
         <words>one</words></x:Drug>
    <x:Dose xmi:id="21" sofa="1" begin="11" end="16" unit="mg"/>
    <x:Run xmi:id="22" first="20"/>
    <cas:StringArray xmi:id="23"><elements>a b</elements></cas:StringArray>
    <x:Dose xmi:id="24" sofa="30" begin="4" end="6" unit="g"/>
    <x:Dose xmi:id="25" sofa="1" begin="0" end="2" unit="orphan"/>
    <cas:Sofa xmi:id="30" sofaNum="2" sofaID="other" mimeType="text/html" sofaString="🤒🤒ab"/>
    <cas:View sofa="30" members="24"/>""",
    text="🤒 aspirin 81 mg today.",
    members="20 22",
)


def to_merged(cas):
    return load_xmi(merged_xml(cas), with_entity_type(cas.typesystem))


def to_types_xml(typesystem):
    return types_xml(describe(typesystem)).decode()
