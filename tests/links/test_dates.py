import pytest
from building import engine

import chronocas
from chronocas.engine.formats.marked import read_marked


def dates(text, date="2021-03-16"):
    return {event.text.lower().split()[-1]: event.date for event in engine()(text, date).events}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Colectomy on 3/8/2021 and colonoscopy on 1/5/2021.",
            {"colectomy": "2021-03-08", "colonoscopy": "2021-01-05"},
        ),
        ("On 3/2 she had a biopsy, and on 3/9 a mastectomy.", {"biopsy": "2021-03-02", "mastectomy": "2021-03-09"}),
        ("- 2/3/21 thoracentesis\n- 2/9/21 biopsy", {"thoracentesis": "2021-02-03", "biopsy": "2021-02-09"}),
        ("3/10/2021:\nCT showed an abscess.\nVancomycin was given.", {"ct": "2021-03-10", "vancomycin": "2021-03-10"}),
        ("He has had a cough since January.", {"cough": "2021-01"}),
        ("She presents with three days of fever.", {"fever": "2021-03-13"}),
        ("PAST MEDICAL HISTORY: Asthma. Appendectomy in 1998.", {"asthma": None, "appendectomy": "1998"}),
        ("A man with diabetes underwent angioplasty on 3/1/2021.", {"diabetes": None, "angioplasty": "2021-03-01"}),
        ("Colectomy on 2/30/2021.", {"colectomy": None}),
    ],
)
def test_dates_from_raw_text(text, expected):
    assert dates(text).items() >= expected.items()


def test_a_relative_time_gives_no_date_without_an_anchor():
    assert dates("She had an MRI yesterday.", date=None) == {"mri": None}


@pytest.fixture
def labelled(tmp_path):
    """The events of a marked note, by text, once they have been dated from its own links."""

    def annotate(body):
        (tmp_path / "n.marked").write_text(f"#note n date=2021-03-16\n{body}")
        return {event.text: event for event in engine().annotate(*read_marked(tmp_path / "n.marked")).events}

    return annotate


def test_a_date_passes_to_the_parts_of_an_event_and_says_why(labelled):
    events = labelled("[CT|Tb #e1 @1] on {3/2|1 D 2021-03-02} showed [a mass|Pb @e1].")
    assert events["a mass"].date == "2021-03-02"
    assert events["a mass"].date_basis.startswith('part of "CT", which is within "3/2"')


def test_bounds_are_carried_through_before_links(labelled):
    events = labelled(
        "[Surgery|Rb #e1 @1] on {3/2|1 D 2021-03-02}, then [ileus|Pb #e2 >e1], then [fever|Pb >e2 <e3], "
        "then [CT|Tb #e3 @2] on {3/9|2 D 2021-03-09}."
    )
    assert (events["fever"].date, events["fever"].earliest, events["fever"].latest) == (
        None,
        "2021-03-02",
        "2021-03-09",
    )


def test_the_note_s_date_bounds_history_and_plans(labelled):
    events = labelled("Old [stroke|Pb]. Will get [MRI|Ta plan].")
    assert (events["stroke"].earliest, events["stroke"].latest) == (None, "2021-03-16")
    assert (events["MRI"].earliest, events["MRI"].latest) == ("2021-03-16", None)


def test_what_is_over_takes_no_date_that_lies_ahead(labelled):
    events = labelled("She was [discharged|Ob @1], to [follow up|Oa plan @1] in {a week|1 D 2021-03-23}.")
    assert (events["discharged"].date, events["follow up"].date) == (None, "2021-03-23")


@pytest.mark.parametrize(("confidence", "date"), [(None, "2021-03-16"), (0.9, "2021-03-16"), (0.0, None)])
def test_a_given_encounter_dates_its_event_only_if_it_is_sure(confidence, date):
    given = {"id": "e", "begin": 0, "end": 6, "encounter": "VISIT", "encounter_confidence": confidence}
    assert [event.date for event in engine()("Biopsy was done.", "2021-03-16", events=[given]).events] == [date]


@pytest.mark.parametrize("step", ["dates", "containers"])
def test_a_threshold_that_no_confidence_can_reach_is_refused(step):
    with pytest.raises(chronocas.ChronocasError, match="from 0 to 1, not 80"):
        chronocas.load(settings={f"{step}/threshold": 80})
