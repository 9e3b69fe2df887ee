import pytest
from building import covered, segmented
from click.testing import CliRunner
from hypothesis import given
from xmi_samples import TYPES, awkward_notes, awkward_text, segmented_cas, xmi

from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.formats.inception.__main__ import main as check_folder
from chronocas.engine.formats.xmi import consistency
from chronocas.engine.formats.xmi.consistency import violations
from chronocas.engine.formats.xmi.loading import load_xmi
from chronocas.engine.formats.xmi.writing import to_xmi, write_xmi
from chronocas.engine.notes import Event, Link, Note
from chronocas.typesystem.names import EVENT, SENTENCE


def note_with(*elements):
    """A short note with these elements, of which those that end with ! are not indexed."""
    body = "".join(f'<{e.rstrip("!")} xmi:id="{n}" sofa="1"/>' for n, e in enumerate(elements, 2))
    members = " ".join(str(n) for n, e in enumerate(elements, 2) if not e.endswith("!"))
    extra = 'xmlns:dep="http:///de/tudarmstadt/ukp/dkpro/core/api/syntax/type/dependency.ecore" xmlns:x='
    return load_xmi(xmi(body, "No fever. Ok", members).replace("xmlns:x=", extra), TYPES)


FEVER = 'our:Event begin="3" end="8"'
LINK = 'our:TemporalLink Governor="2" Dependent="2"'
REPAIRABLE = {
    consistency.BLANK_EDGE: ['our:Section begin="2" end="8"'],
    consistency.NO_LENGTH: ['seg:Token begin="3" end="3"'],
    consistency.OUTSIDE: ['seg:Sentence begin="0" end="9"', 'our:Event begin="10" end="12"'],
    consistency.LOOSE_END: [FEVER, 'our:TemporalLink begin="3" end="8" Dependent="2"'],
    consistency.MISPLACED: [FEVER, f'{LINK} begin="0" end="2"'],
    consistency.UNINDEXED: [f"{FEVER}!", f'{LINK} begin="3" end="8"'],
}
KEPT = {
    consistency.OVERLAP: ['seg:Token begin="0" end="8"', 'seg:Token begin="3" end="8"'],
    consistency.NO_TOKEN: ['pos:POS begin="0" end="2"'],
    consistency.UNTAGGED: ['seg:Token begin="0" end="2"', 'dep:Dependency end="2" Governor="2" Dependent="2"'],
    consistency.SECOND_DOCUMENT: ['meta:DocumentMetaData end="2"'] * 2,
}


@pytest.mark.parametrize("rule", [*REPAIRABLE, *KEPT])
def test_each_rule(rule):
    cas = note_with(*(REPAIRABLE | KEPT)[rule])
    written = load_xmi(to_xmi(cas), TYPES)
    assert {violation.rule for violation in violations(cas)} == {rule}
    assert {violation.rule for violation in violations(written)} == {rule} - REPAIRABLE.keys()


@given(awkward_text)
def test_our_own_annotations_need_no_repair(text):
    assert violations(segmented(text)) == []


@given(awkward_notes())
def test_what_is_written_obeys_the_rules_whatever_was_given(note):
    for cas in (to_cas(note, TYPES), segmented_cas(note)):
        before = to_note(cas)
        assert violations(load_xmi(to_xmi(cas), TYPES)) == []
        assert to_note(cas) == before


def test_blank_edges_are_trimmed_and_links_follow(caplog):
    events = [Event("a", 0, 3), Event("b", 2, 9), Event("blank", 2, 3)]
    note = Note("n", "No fever\u200b", events=events, links=[Link("a", "BEFORE", "b"), Link("a", "BEFORE", "blank")])
    written = load_xmi(to_xmi(segmented_cas(note)), TYPES)
    assert covered(written, EVENT) == ["No", "fever"]
    assert to_note(written).links == [Link("a", "BEFORE", "b")]
    assert "Event at 2 to 3 holds only blanks" in caplog.text


def test_text_between_given_sentences_becomes_a_sentence():
    written = load_xmi(to_xmi(note_with(*REPAIRABLE[consistency.OUTSIDE])), TYPES)
    assert covered(written, SENTENCE) == ["No fever.", "Ok"]


def test_the_command(tmp_path):
    write_xmi(segmented("No fever."), tmp_path, "good")
    assert CliRunner().invoke(check_folder, [str(tmp_path)]).exit_code == 0
    (tmp_path / "bad.xmi").write_text(xmi('<our:Event xmi:id="2" sofa="1" begin="2" end="8"/>', members="2"))
    result = CliRunner().invoke(check_folder, [str(tmp_path)])
    assert result.exit_code == 1
    assert "bad.xmi: Event at 2 to 8 begins or ends with a blank.\n1 of 2 files" in result.output
