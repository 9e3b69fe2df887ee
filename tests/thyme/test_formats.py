import json

import anafora
import anafora.evaluate
import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import etree

from chronocas.cli import main
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.evaluation.anafora import anafora_scores
from chronocas.engine.formats.anafora.files import write_anafora
from chronocas.engine.formats.anafora.items import Item, items_xml, read_items
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem

TEXT = "Seen 03/04/2021.\r\nNo fever since surgery in May. Aspirin daily."
E3C = """<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
  xmlns:custom="http:///webanno/custom.ecore">
<custom:EVENT xmi:id="2" begin="3" end="8" TLINK="6 7" contextualModality="HYPOTHETICAL-IF" docTimeRel="IS-CONTAINED"
  eventType="N/A" permanence="FINITE" polarity="NEG"/>
<custom:TIMEX3 xmi:id="3" begin="9" end="14" timex3Class="SET" value="1DD"/>
<custom:BODYPART xmi:id="4" begin="0" end="2"/>
<custom:METADATA xmi:id="5" docTime="2012-11-19"/>
<custom:EVENTTLINKLink xmi:id="6" role="SIMULTANEOUS" target="3"/>
<custom:EVENTTLINKLink xmi:id="7" role="CONTAINS" target="4"/>
<cas:Sofa xmi:id="1" sofaString="🙂 fever daily"/>
</xmi:XMI>"""


def read(path):
    return [to_note(source.load(default_typesystem())) for source in read_inputs([path], Registry())]


def entity(name, kind, words, **properties):
    return Item(name, kind, ((TEXT.index(words), TEXT.index(words) + len(words)),), properties)


def link(name, source, relation, target):
    return Item(name, "TLINK", None, {"Source": source, "Type": relation, "Target": target})


ITEMS = [
    entity("d", "DOCTIME", "03/04/2021"),
    entity("f", "EVENT", "fever", Polarity="NEG", ContextualModality="HEDGED", DocTimeRel="OVERLAP", Degree="N/A"),
    entity("s", "EVENT", "surgery", Polarity="POS", ContextualModality="ACTUAL", DocTimeRel="AFTER"),
    entity("m", "TIMEX3", "May", Class="DATE"),
    entity("y", "TIMEX3", "daily", Class="SET"),
    link("1", "m", "CONTAINS", "s"),
    link("2", "f", "BEGINS-ON", "s"),
    link("3", "f", "BEFORE", None),
]


def document(folder, items=ITEMS, text=TEXT, name="ID007_clinic_019", schema="Temporal-Relation.gold"):
    (folder / name).mkdir(parents=True, exist_ok=True)
    (folder / name / name).write_bytes(text.encode())
    (folder / name / f"{name}.{schema}.completed.xml").write_bytes(items_xml(items))
    return folder


def test_e3c_is_read_in_our_terms_and_offsets(tmp_path):
    (tmp_path / "EN1.xml").write_text(E3C, encoding="utf-8")
    [note] = read(tmp_path)
    [event], [time] = note.events, note.times
    assert (note.note_id, note.note_date, event.text, time.text) == ("EN1", "2012-11-19", "fever", "daily")
    assert (event.doc_time_rel, event.contextual_modality, event.modality) == ("OVERLAP", "HYPOTHETICAL", "CONDITIONAL")
    assert (time.kind, time.value) == ("FREQUENCY", None)
    assert note.links == [Link(event.id, "OVERLAP", time.id)]


@pytest.mark.parametrize("damage", [('end="14"', 'end="99"'), ('TLINK="6 7"', 'TLINK="60"'), ("sofaString", "other")])
def test_damaged_e3c_is_refused(tmp_path, damage):
    (tmp_path / "EN1.xml").write_text(E3C.replace(*damage), encoding="utf-8")
    with pytest.raises(ChronocasError, match=r"bad-e3c.*EN1\.xml"):
        read(tmp_path)


def test_the_e3c_training_set_has_its_known_counts(shared):
    notes = read(shared / "data" / "e3c" / "train")
    assert [len(notes), sum(len(n.events) for n in notes), sum(len(n.times) for n in notes)] == [36, 2042, 177]


def test_a_thyme_document_is_read_once_from_its_fullest_file(tmp_path):
    document(tmp_path, ITEMS[:2], schema="Temporal-Entity.gold")
    document(tmp_path, [], schema="Temporal-Relation.anna")
    [note] = read(document(tmp_path))
    assert (note.note_id, note.person_id, note.note_date) == ("ID007_clinic_019", "ID007", "2021-03-04")
    assert [(e.text, e.polarity, e.modality) for e in note.events] == [
        ("fever", "NEG", "POSSIBLE"),
        ("surgery", "POS", "PROPOSED"),
    ]
    assert [(time.text, time.kind) for time in note.times] == [("May", "DATE"), ("daily", "FREQUENCY")]
    assert {(k.source, k.relation, k.target) for k in note.links} == {("m", "CONTAINS", "s"), ("f", "BEGINS-ON", "s")}


def test_an_entity_file_leaves_links_to_be_found(tmp_path):
    [note] = read(document(tmp_path, ITEMS[:5], schema="Temporal-Entity.gold"))
    assert note.links is None


@pytest.mark.parametrize(
    ("items", "text"),
    [
        (ITEMS, "Too short"),
        (ITEMS, "Dr" + TEXT),
        ([entity("f", "EVENT", "fever", Polarity="MAYBE")], TEXT),
        (ITEMS + ITEMS[:1], TEXT),
    ],
)
def test_faulty_anafora_is_refused_without_quoting_the_note(tmp_path, items, text):
    with pytest.raises(ChronocasError, match=r"bad-anafora.*ID007_clinic_019") as raised:
        read(document(tmp_path, items, text))
    assert "fever" not in str(raised.value)


def test_what_is_written_reads_back(tmp_path):
    events = [Event("a", 21, 26, "PROBLEM", "NEG", "POSSIBLE", doc_time_rel="BEFORE"), Event("b", 33, 40)]
    note = Note("a.b", TEXT, events=events, times=[Time("t", 57, 62, "FREQUENCY")], links=[Link("a", "AFTER", "b")])
    write_anafora(to_cas(note, default_typesystem()), tmp_path, "a.b")
    [again] = read(tmp_path / "anafora")
    fever, surgery = again.events
    assert (again.note_id, again.text, again.times[0].kind) == ("a.b", TEXT, "FREQUENCY")
    assert (fever.text, fever.polarity, fever.modality, fever.thyme_type) == ("fever", "NEG", "POSSIBLE", "N/A")
    assert again.links == [Link(surgery.id, "BEFORE", fever.id)]


def test_ctakes_examples_are_read(shared):
    notes = read(shared / "data" / "ctakes-examples" / "anafora")
    assert len(notes) == 15
    assert sum(event.category == "PROBLEM" for note in notes for event in note.events) == 267 + 185
    [demo] = read(shared / "data" / "ctakes-examples" / "thyme-demo")
    assert (len(demo.events), len(demo.times), demo.note_date) == (145, 19, "2014-05-02")


def theirs(found, gold, closure):
    found, gold = (anafora.AnaforaData(anafora.ElementTree.fromstring(xml)) for xml in (found, gold))
    options = {"include": [("TLINK", "Type")], "scores_type": anafora.evaluate.TemporalClosureScores} if closure else {}
    return {
        name if isinstance(name, str) else ":".join(name): (
            *(s.correct if closure else [s.correct] * 2),
            s.predicted,
            s.reference,
        )
        for name, s in anafora.evaluate.score_data(gold, found, **options).items()
    }


def ours(found, gold, closure):
    return {name: (s.precise, s.recalled, s.found, s.gold) for name, s in anafora_scores(found, gold, closure).items()}


@st.composite
def random_items(draw):
    spans = st.sampled_from([((0, 2),), ((3, 5),), ((6, 8),), ((9, 11),), ((0, 2), (6, 8))])
    properties = st.dictionaries(st.sampled_from(["Polarity", "Class"]), st.sampled_from(["POS", "NEG", None]))
    kinds = st.sampled_from(["EVENT", "TIMEX3"])
    items = [Item(f"e{n}", draw(kinds), draw(spans), draw(properties)) for n in range(draw(st.integers(2, 6)))]
    ends = st.sampled_from([item.id for item in items])
    relations = st.sampled_from(["BEFORE", "AFTER", "CONTAINS", "OVERLAP", "BEGINS-ON", "ENDS-ON", "NOTED-ON", None])
    return items + [link(f"r{n}", draw(ends), draw(relations), draw(ends)) for n in range(draw(st.integers(0, 7)))]


@pytest.mark.parametrize("closure", [False, True])
@given(found=random_items(), gold=random_items())
@example(found=[*ITEMS[1:3], link("1", "f", "BEFORE", "s")], gold=[ITEMS[1], link("1", "f", "ENDS-ON", "f")])
def test_scores_equal_those_of_anaforatools(found, gold, closure):
    assert ours(found, gold, closure) == theirs(items_xml(found), items_xml(gold), closure)


@pytest.mark.parametrize("closure", [False, True])
def test_scores_equal_those_of_anaforatools_on_a_real_note(shared, tmp_path, closure):
    [gold] = (shared / "data" / "ctakes-examples" / "thyme-demo").glob("*/*Temporal-Relation*")
    changed = etree.parse(gold)
    for relation in changed.findall(".//relation")[::4]:
        relation.getparent().remove(relation)
    for kind in changed.findall(".//relation/properties/Type")[::9]:
        kind.text = "CONTAINS"
    changed.write(found := tmp_path / "found.xml")
    assert ours(read_items(found), read_items(gold), closure) == theirs(found.read_bytes(), gold.read_bytes(), closure)


def test_evaluate_credits_an_entailed_link_only_with_closure(tmp_path):
    chain = [*ITEMS[1:4], link("1", "m", "CONTAINS", "s"), link("2", "s", "CONTAINS", "f")]
    gold = document(tmp_path / "gold", chain)
    system = document(tmp_path / "system", [*chain, link("3", "m", "CONTAINS", "f")])

    def precision(*more):
        result = CliRunner().invoke(
            main, ["evaluate", str(gold), "--system", str(system), "--anafora", "--json", *more]
        )
        return json.loads(result.stdout)["TLINK:Type:CONTAINS"]["precision"]

    assert (precision(), precision("--closure")) == (pytest.approx(2 / 3), 1)
