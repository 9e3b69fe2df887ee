import re
from itertools import pairwise

import pytest
from building import covered, segmented
from hypothesis import given
from hypothesis import strategies as st

from chronocas.engine.notes import Event
from chronocas.typesystem.access import BLANK, select
from chronocas.typesystem.names import SECTION, SENTENCE, TOKEN


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Lasix 40mg p.o. q.i.d.", "Lasix 40 mg p.o. q.i.d."),
        ("s/p CABG 3/8/2021, BP 120/80.", "s/p CABG 3/8/2021 , BP 120/80 ."),
        ("TPN 12/18-12/27 and 2021-03-08", "TPN 12/18 - 12/27 and 2021-03-08"),
        ("didn't take Dr. Lee's 0.5 mg", "did n't take Dr. Lee 's 0.5 mg"),
        ("cough x3d, HbA1c 7.1%, WBC 12,400", "cough x 3 d , HbA1c 7.1 % , WBC 12,400"),
        ("left-sided x-ray at 14:30 on Sept. 2nd", "left - sided x-ray at 14:30 on Sept. 2nd"),
        ("moderate MR.", "moderate MR ."),
    ],
)
def test_tokens(text, tokens):
    assert covered(segmented(text), TOKEN) == tokens.split()


@pytest.mark.parametrize(
    "marked",
    [
        "Seen by Dr. Lee.¶ He grew E. coli in urine.¶ She has hepatitis C.¶ No rash.",
        "Take it b.i.d. with food.¶ Aspirin 81 mg p.o. q.d.¶ Stop if it hurts.",
        "MEDICATIONS:¶\n1. Aspirin 81 mg¶\n2. Lisinopril 10 mg daily",
        "aspirin 81 mg¶\nlisinopril 10 mg¶\n- no fever¶\n- cough",
        "There was no evidence of\r\npneumonia on the film.¶\r\n\r\nPlan",
        "The patient denies chest\npain.¶ Admitted: 3/4¶   Discharged: 3/9",
        "SHE WAS TAKEN TO THE OPERATING ROOM AND HAD A VAGINAL\nHYSTERECTOMY.¶ NO BLEEDING.",
    ],
)
def test_sentences(marked):
    assert covered(segmented(marked.replace("¶", "")), SENTENCE) == [part.strip() for part in marked.split("¶")]


def test_a_given_event_is_never_split_between_sentences():
    assert covered(segmented("Has Vit. D deficiency.", events=[Event("e", 4, 21)]), SENTENCE) == [
        "Has Vit. D deficiency."
    ]


def test_run_on_text_is_cut():
    assert len(covered(segmented("word " * 1000), SENTENCE)) == 5


def test_sections_keep_their_parts():
    text = "Family History\r\nMother had MI.\r\n\r\nEXAM:\r\nHEENT: clear.\r\nLUNGS: clear.  PLAN: rest.\r\n"
    found = [(section.label, section.get_covered_text()) for section in select(segmented(text), SECTION)]
    assert found == [
        ("FAMILY_HISTORY", "Family History\r\nMother had MI."),
        ("EXAM", "EXAM:\r\nHEENT: clear.\r\nLUNGS: clear."),
        ("PLAN", "PLAN: rest."),
    ]


PIECES = ["PLAN:", "Dr.", "q.i.d.", "3/8", "1.", "\n", "\r\n", " ", "\u00a0", "\u200b", "\x00", "\x0c", "😀", ".", "No"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_tokens_cover_every_visible_character_once_and_lie_in_sentences(text):
    cas = segmented(text)
    tokens, sentences = select(cas, TOKEN), select(cas, SENTENCE)
    assert len(cas.sofa_string) == len(text)
    assert "".join(covered(cas, TOKEN)) == re.sub(f"[{BLANK}]", "", cas.sofa_string)
    assert all(first.end <= second.begin for first, second in pairwise(sentences))
    assert all(any(s.begin <= token.begin and token.end <= s.end for s in sentences) for token in tokens)


def test_a_long_header_in_capitals_takes_the_label_of_a_known_one_inside_it():
    cas = segmented("BRIEF HOSPITAL COURSE SUMMARY:\nUneventful.\nMEDICATIONS AS LISTED: None.\nSMOKING HISTORY: None.")
    assert [section.label for section in cas.select(SECTION)] == ["HOSPITAL_COURSE", "MEDICATIONS", "OTHER"]


def test_a_bare_answer_stays_with_the_label_above_it():
    assert covered(segmented("Infections:\nNone.\nPlan:\nHome."), SENTENCE) == ["Infections:\nNone.", "Plan:", "Home."]
