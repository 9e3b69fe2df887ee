import re
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from timing import annotated, values

from chronocas.annotators.times.anchors import NoteAnchors, basis, note_anchors
from chronocas.annotators.times.calendar import before, bounds
from chronocas.annotators.times.normalizer import TimeNormalizer
from chronocas.annotators.times.rules import RULES
from chronocas.engine.conversion import to_cas
from chronocas.engine.document import Document
from chronocas.engine.notes import Note, Time
from chronocas.typesystem.access import default_typesystem, select
from chronocas.typesystem.names import TIMEX

DAYS = st.dates(date(1985, 1, 1), date(2035, 12, 31))


def normalized(text, times, day_first=False, **fields):
    cas = to_cas(Note("n", text, times=times, **fields), default_typesystem())
    TimeNormalizer(TimeNormalizer.Config(day_first)).process(cas)
    return [time.value for time in select(cas, TIMEX)]


def given_time(text, part, **fields):
    return Time(part, text.index(part), text.index(part) + len(part), **fields)


@pytest.mark.parametrize(
    ("text", "part", "kind", "value"),
    [
        ("He fell on March 8, 2021 at home.", "on March 8, 2021", None, "2021-03-08"),
        ("He fell three days ago.", "three days", "DATE", "2021-03-13"),
        ("He fell three days ago.", "three days ago", "DURATION", "P3D"),
        ("He coughed for the last two weeks.", "for the last two weeks", "DURATION", "P2W"),
        ("Pain 3/10 was noted.", "3/10", "DATE", "2021-03-10"),
        ("He fell at some point.", "some point", "DATE", None),
    ],
)
def test_given_spans_may_be_cut_differently(text, part, kind, value):
    assert normalized(text, [given_time(text, part, kind=kind)], note_date="2021-03-16") == [value]


def test_a_given_value_is_kept_and_anchors_others():
    text = "Seen on 3/8/2021. The next day he fell."
    times = [given_time(text, "3/8/2021", value="2020-08-03"), given_time(text, "The next day")]
    assert normalized(text, times) == ["2020-08-03", "2020-08-04"]


def test_day_first_yields_to_the_notes_own_dates():
    text = "Seen 3/4/2021 and 3/25/2021."
    assert normalized(text[:13], [given_time(text, "3/4/2021")], day_first=True) == ["2021-04-03"]
    times = [given_time(text, "3/4/2021"), given_time(text, "3/25/2021")]
    assert normalized(text, times, day_first=True) == ["2021-03-04", "2021-03-25"]


def test_an_expression_waits_for_a_later_one():
    text = "On POD 2 he ate. The colectomy was done on hospital day 3. He was admitted on 3/1/2021."
    assert [value for _, value in values(text)] == ["2021-03-05", "2021-03-03", "2021-03-01"]


def test_expressions_that_wait_for_each_other_stay_unresolved():
    text = "He had surgery on hospital day 2. He was admitted on POD 1."
    assert [value for _, value in values(text, "2021-03-16")] == [None, None]


@pytest.mark.parametrize(
    ("text", "note_date", "anchors"),
    [
        ("No dates here.", None, (None,) * 5),
        (
            "DOB: 5/6/50\nAdmission date: 3/1/21\nDischarge date: 3/5/21",
            None,
            ("2021-03-05", "2021-03-05", "2021-03-01", "2021-03-05", "1950-05-06"),
        ),
        (
            "OPERATIVE REPORT\nDate of operation: 3/12/2021\nDate dictated: 3/13/2021",
            None,
            ("2021-03-13", "2021-03-12", None, None, None),
        ),
        ("Hospital day 7\nHe is better.", "2021-03-16", ("2021-03-16", "2021-03-16", "2021-03-10", None, None)),
        (
            "He was admitted on 3/1 and was discharged on 3/4. He is well.",
            "2021-03-16",
            ("2021-03-16", "2021-03-16", None, None, None),
        ),
    ],
)
def test_note_anchors(text, note_date, anchors):
    assert note_anchors(Document(annotated(text, note_date))) == NoteAnchors(*anchors)


def test_basis_names_the_anchor():
    cas = annotated("Admitted 3/1/2021. Fever 2 days PTA. Seen 3/4/2021. The next day he left.", "2021-03-16")
    assert [basis(Document(cas), time) for time in select(cas, TIMEX)] == [
        None,
        "counted from the admission",
        None,
        'counted from "3/4/2021"',
    ]


def test_bounds():
    assert bounds("2020-02") == (date(2020, 2, 1), date(2020, 2, 29))
    assert bounds("2021") == (date(2021, 1, 1), date(2021, 12, 31))
    assert bounds("2021-03-08T14:30") == (date(2021, 3, 8), date(2021, 3, 8))
    assert [bounds(value) for value in ("P3D", "2021-02-30", "2021-W03", "0000", "", None)] == [None] * 6


@pytest.mark.parametrize(
    ("anchor", "duration", "start"),
    [
        ("2021-03-08", "P3D", "2021-03-05"),
        ("2021-03-08", "P2W", "2021-02-22"),
        ("2021-03-08", "P4M", "2020-11"),
        ("2021-03", "P5Y", "2016"),
        ("2021-03-08", "PT48H", "2021-03-06"),
        ("2021-03-08T03:00", "PT4H", "2021-03-07"),
        ("2021-03-08", "PT14H", None),
        ("2021-03", "P3D", None),
        ("2021-03-08", "P9999Y", None),
        ("2021-03-08", "RP1D", None),
    ],
)
def test_before(anchor, duration, start):
    assert before(anchor, duration) == start


@given(DAYS, st.sampled_from(["%m/%d/%Y", "%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%d%b%Y", "%m-%d-%y"]))
def test_a_written_date_reads_back(day, layout):
    assert values(f"Seen on {day:{layout}}.", str(day)) == [(f"{day:{layout}}", str(day))]


@given(DAYS, st.integers(2, 200))
def test_days_count_from_their_anchor(day, number):
    past = day - timedelta(number)
    text = f"He fell {number} days ago. Two days later he rose.\n\nHe had fever on {past.month}/{past.day}."
    assert [value for _, value in values(text, str(day))] == [str(past), str(past + timedelta(2)), str(past)]


WORDS = sorted({word for rule in RULES for example in rule.examples for word in re.split(r"[][ ]", example)})
VALUE = re.compile(r"R\d+|R?PT?\d+(\.\d+)?[YMWDHS]")


@given(
    st.lists(st.sampled_from([*WORDS, "0", "999", "٣", "İ", "\n", ".", "-"]), max_size=60),
    st.sampled_from([None, "1900-01-01", "2021-03-16", "2099-12-31"]),
)
def test_any_jumble_gives_well_formed_values(words, note_date):
    found = [value for _, value in values(" ".join(words), note_date) if value]
    assert all(bounds(value) or VALUE.fullmatch(value) for value in found)
