import pytest
from dated_notes import note, on
from hypothesis import given
from hypothesis import strategies as st
from running import cli, table, write_jsonl

from chronocas.engine.records import to_record
from chronocas.engine.timeline.entries import timeline


def rows(*notes):
    return [(entry.date, entry.text, entry.status, len(entry.sources)) for entry in timeline(notes)]


def dates(*notes):
    return [(entry.date, len(entry.sources)) for entry in timeline(notes)]


def test_holds_what_happened_or_is_planned_in_date_order():
    text = (
        "[Asthma|Pc]. [MRI|Ta plan @1] {tomorrow|1 D 2021-03-09}. [CT|Tb @2] {today|2 D 2021-03-08} [showed|Eb @2] "
        "possible [abscess|Po poss @2]. No [fever|Po neg]. Call for [rash|Pa cond]. Father had [gout|Pb other]. "
        "Seen in [clinic|Db] for [her symptoms|Pc], on [home medications|Rc]. Tolerated [the procedure|Rb @visit]."
    )
    assert rows(note("2021-03-08", text)) == [
        ("2021-03-08", "CT", "occurred", 1),
        ("2021-03-08", "abscess", "suspected", 1),
        ("2021-03-09", "MRI", "planned", 1),
        (None, "Asthma", "occurred", 1),
    ]


@pytest.mark.parametrize(
    "text",
    [
        *("[Afebrile|Po]", "[nontender, non-distended|Po]", "[anicteric|Po]", "[seizure-free|Pc]", "[pain|Po]-free"),
        *("non-[tender|Po]", "[normal valves|Po]", "[sinus rhythm|To]", "[Her blood pressure|To]", "[home|Db @visit]"),
    ],
)
def test_what_is_absent_normal_or_routine_is_left_out(text):
    assert not rows(note("2021-03-08", text))


@pytest.mark.parametrize(
    "text",
    [
        *("[nonverbal|Po]", "[aphasic|Po]", "[asymptomatic bacteriuria|Po]", "[afebrile seizure|Pb]", "[free air|Po]"),
        *("[normal pressure hydrocephalus|Pc]", "[normal saline|Rb]", "[a normal CT|Tb]", "[high blood pressure|Pc]"),
        *("non-[Hodgkin lymphoma|Pc]", "[stable angina|Pc]"),
    ],
)
def test_what_only_sounds_normal_is_kept(text):
    assert len(rows(note("2021-03-08", text))) == 1


def test_what_is_dated_after_its_note_is_planned():
    assert rows(on("2021-04-20", "CT|Ta", "2021-03-08")) == [("2021-04-20", "CT", "planned", 1)]
    course = note("2021-03-08", "[CT|Tb @1] on {3/10|1 D 2021-03-10}.", section="HOSPITAL_COURSE")
    assert rows(course) == [("2021-03-10", "CT", "occurred", 1)]


def test_an_allergen_is_not_a_treatment():
    listed = note("2021-03-08", "[Penicillin|Rc] causes [hives|Pb].", section="ALLERGIES")
    told = note("2021-03-09", "She is allergic to [sulfa|Rc] and [codeine|Rc]. Takes [aspirin|Rc].")
    assert [entry.text for entry in timeline([listed, told])] == ["hives", "aspirin"]


def test_head_words_appear_and_keep_their_modifiers_apart():
    heads = note("2021-03-08", "Has chest [pain|Pc]. Has left knee [pain|Pc]. The chest [pain|Pc] is dull.")
    for event in heads.events:
        event.category = None
    assert dates(heads) == [(None, 2), (None, 1)]


def test_patients_stay_apart():
    notes = [note("2021-03-08", "[Asthma|Pc].", person=person) for person in ("a", None, "b", None, "a")]
    assert [(e.person_id, len(e.sources)) for e in timeline(notes)] == [("a", 2), (None, 1), ("b", 1), (None, 1)]


@pytest.mark.parametrize(
    ("one", "other", "entries"),
    [
        ("A CT scan", "the CT scans", 1),
        ("CT of the chest", "Chest CTs", 1),
        ("her biopsies", "biopsy", 1),
        ("vomited", "vomiting", 1),
        ("L knee pain", "pain in the left knee", 1),
        ("afib", "atrial fibrillation", 1),
        ("rapid afib", "afib", 2),
        ("left knee pain", "right knee pain", 2),
        ("left knee pain", "knee pain", 2),
        ("left to right shunt", "right to left shunt", 2),
        ("hepatitis A", "hepatitis", 2),
        ("ER+ tumor", "ER- tumor", 2),
        ("type 1 diabetes", "type 2 diabetes", 2),
    ],
)
def test_names(one, other, entries):
    concepts = {"afib": "atrial fibrillation", "knee pain": "knee pain"}
    notes = [on("2021-03-08", f"{name}|Pb", note_id=name, concepts=concepts) for name in (one, other)]
    assert len(timeline(notes)) == entries


def test_a_side_outside_the_mention_counts():
    assert len(rows(note("2021-03-08", "[Effusion|Po @visit] on the left. [Effusion|Po @visit] on the right."))) == 2


def test_a_month_joins_the_only_day_in_it():
    month, first, second = on("2021-03", "CT|Tb", "2021-06-01"), on("2021-03-08", "CT|Tb"), on("2021-03-12", "CT|Tb")
    assert dates(month, first) == [("2021-03-08", 2)]
    assert dates(month, first, second) == [("2021-03", 1), ("2021-03-08", 1), ("2021-03-12", 1)]
    assert dates(on("2021-03", "CT|Tb", "2021-03-05"), first) == [("2021-03", 1), ("2021-03-08", 1)]


@pytest.mark.parametrize(
    ("again", "entries"),
    [
        ("[The pneumonia|Pc] is better.", 2),
        ("[The CT|Tb] was clear.", 2),
        ("[CT|Tb] was clear.", 3),
        ("History of [pneumonia|Pb].", 3),
        ("She had [pneumonia|Pb] as a child.", 3),
        ("She had [pneumonia|Pb @2] {that winter|2 D ?}.", 3),
    ],
)
def test_undated_mention_in_the_same_note(again, entries):
    assert len(rows(note("2021-03-09", "[CT|Tb @1] on {3/8|1 D 2021-03-08}: [pneumonia|Pc @1]. " + again))) == entries


@pytest.mark.parametrize(
    ("first", "day", "again", "entries"),
    [
        ("appendectomy|Rb", "2025-01-01", "Prior [appendectomy|Rb].", 1),
        ("polypectomy|Rb", "2025-01-01", "Prior [polypectomy|Rb].", 2),
        ("cephalexin|Rc", "2021-03-11", "Continue [cephalexin|Rc].", 1),
        ("cephalexin|Rc", "2022-03-11", "Continue [cephalexin|Rc].", 2),
        ("fever|Pb", "2021-03-16", "[His fever|Pb] resolved.", 1),
        ("fever|Pb", "2021-06-16", "[His fever|Pb] resolved.", 2),
        ("pneumonia|Pc", "2021-03-01", "Has [pneumonia|Pc].", 2),
    ],
)
def test_undated_mention_in_another_note(first, day, again, entries):
    assert len(rows(on("2021-03-08", first), note(day, again))) == entries


def test_a_chronic_disease_keeps_its_onset():
    assert dates(on("2010", "diabetes|Pc", "2021-03-08"), note("2023-01-01", "[Diabetes|Pc].")) == [("2010", 2)]


@pytest.mark.parametrize(
    ("done", "merged"), [("2021-05-04", True), ("2021-05-10", True), ("2021-03-20", False), ("2022-05-04", False)]
)
def test_a_scheduled_plan_is_carried_out(done, merged):
    found = rows(on("2021-05-04", "colonoscopy|Ta plan", "2021-03-16"), on(done, "colonoscopy|Tb"))
    assert (done, "colonoscopy", "occurred", 2 if merged else 1) in found
    assert len(found) == (1 if merged else 2)


def test_an_undated_plan_is_carried_out_only_afterwards():
    plan = note("2021-03-08", "[CT|Tb @visit] was blurred. Will get a [CT|Ta plan].")
    assert [row[2] for row in rows(plan)] == ["occurred", "planned"]
    assert dates(plan, on("2021-03-10", "CT|Tb")) == [("2021-03-08", 1), ("2021-03-10", 2)]


def daily(text, *days):
    """The same text on each of these days of March, with TODAY and YESTERDAY resolved as a pipeline would."""
    return [
        note(
            f"2021-03-{day:02}",
            text.replace("TODAY", f"{{today|1 D 2021-03-{day:02}}}")
            .replace("YESTERDAY", f"{{yesterday|1 D 2021-03-{day - 1:02}}}")
            .replace("DAY", str(day)),
        )
        for day in days
    ]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("She [fell|Pb @1] YESTERDAY.", "2021-03-07"),
        ("Day DAY. [Cephalexin|Rb @1] was started TODAY.", "2021-03-08"),
        ("Day DAY: There is [a tender mass|Po @visit] just below the old surgical scar.", "2021-03-08"),
        ("She developed [chest pain|Pb @1] YESTERDAY, and DAY of 10 now.", "2021-03-07"),
    ],
)
def test_copied_text_counts_once_and_keeps_its_first_date(text, day):
    (entry,) = timeline(reversed(daily(text, 8, 9, 10)))
    assert entry.date == day
    assert [source.copied_from for source in entry.sources] == [None, "2021-03-08", "2021-03-08"]


def test_copied_text_may_be_wrapped_anew():
    text = "The wound was opened at the bedside TODAY and [pus|Po @1] was drained from it."
    assert dates(*daily(text, 8), *daily(text.replace(" and ", "\r\nand  "), 9)) == [("2021-03-08", 2)]


def test_a_routine_line_is_new_each_day():
    text = "Day DAY. She developed [a rash|Pb] after eating shellfish at a wedding.\n[CBC|To @1] TODAY."
    assert dates(*daily(text, 8, 9)) == [("2021-03-08", 1), ("2021-03-09", 1), (None, 2)]


def test_a_short_line_inside_a_pasted_passage_is_a_copy():
    text = (
        "Day DAY. She lies flat in bed and speaks in whole sentences. [Crackles|Po @visit]. "
        "The abdomen is soft and the wound is clean and dry."
    )
    assert dates(*daily(text, 8, 9)) == [("2021-03-08", 2)]


def test_the_same_report_under_another_date_is_another_event():
    text = "{3/DAY|2 D 2021-03-0DAY}: [The chest film|Tb @2] was read as unchanged from the one before it."
    assert dates(*daily(text, 8, 9)) == [("2021-03-08", 1), ("2021-03-09", 1)]


def test_a_copy_whose_original_was_missed_is_not_dated_from_the_wrong_note():
    first, second = daily("She [fell|Pb @1] YESTERDAY.", 8, 9)
    first.events = []
    assert dates(first, second) == [(None, 1)]


_MENTION = st.tuples(
    st.sampled_from(["CT|Tb", "CT|Ta plan", "left rib pain|Pc", "right rib pain|Pc", "left rib pain|Pc poss"]),
    st.sampled_from(["", " =2021", " =2021-03", " =2021-03-08", " =2021-03-09", " @visit"]),
)


@given(st.lists(st.tuples(st.sampled_from([None, "2021-03-08", "2021-03-09", "2021-04-01"]), st.lists(_MENTION))))
def test_every_mention_is_a_source_once_and_sides_never_mix(drawn):
    notes = {
        str(n): note(day, " ".join(f"[{event}{when}]." for event, when in mentions), note_id=str(n))
        for n, (day, mentions) in enumerate(drawn)
    }
    entries = timeline(notes.values())
    sources = [(source.note_id, source.event_id) for entry in entries for source in entry.sources]
    assert sorted(sources) == sorted((each.note_id, event.id) for each in notes.values() for event in each.events)
    assert all(notes[s.note_id].text[s.begin : s.end] == entry.text for entry in entries for s in entry.sources)
    assert entries == sorted(entries, key=lambda entry: entry.date or "~")


def test_csv(tmp_path):
    notes = [on("2021-03-08", "=CT|Tb", note_id="a"), on("2021-03", "=CT|Tb", "2021-04-01", note_id="b")]
    source = write_jsonl(tmp_path / "notes.jsonl", map(to_record, notes))
    cli("convert", source, "--to", "timeline", "-o", tmp_path / "out")
    assert table(tmp_path / "out" / "timeline.csv") == [
        {
            **dict.fromkeys(["date", "earliest", "latest"], "2021-03-08"),
            "person_id": "p",
            "text": "'=CT",
            "category": "TEST",
            "status": "occurred",
            "cui": "",
            "date_basis": 'within "2021-03-08"',
            "sources": "a:0-3; b:0-3",
        }
    ]
