import pytest
from building import engine

import chronocas
from chronocas import ChronocasError


def status_of(text, phrase, pipeline=None):
    """The status of one given event, so that the tagger plays no part."""
    begin = text.index(phrase)
    given = [{"id": "e", "begin": begin, "end": begin + len(phrase)}]
    (event,) = (pipeline or engine()).annotate({"note_id": "n", "note_text": text, "events": given}).events
    if event.experiencer == "OTHER":
        return "OTHER"
    return event.polarity if event.modality == "FACTUAL" else event.modality


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("No rash, itching, hives.", "hives", "NEG"),
        ("He denies cough, wheeze, chills, sweats or myalgia.", "sweats", "NEG"),
        ("She doesn’t have dysuria.", "dysuria", "NEG"),
        ("NO CLUBBING OR CYANOSIS.", "CYANOSIS", "NEG"),
        ("Appendicitis was ruled out.", "Appendicitis", "NEG"),
        ("Negative chest pain.", "chest pain", "NEG"),
        ("Nausea: denies", "Nausea", "NEG"),
        ("No fever, but she has a cough.", "a cough", "POS"),
        ("- no wheezing\n- sore throat", "sore throat", "POS"),
        ("No change in the pleural effusion.", "the pleural effusion", "POS"),
        ("No significant increase in the nodule.", "the nodule", "POS"),
        ("The culture was negative.", "The culture", "POS"),
        ("He remained afebrile.", "afebrile", "POS"),
        ("Pneumonia cannot be excluded.", "Pneumonia", "POSSIBLE"),
        ("Call if you develop fever.", "fever", "CONDITIONAL"),
        ("We will obtain an MRI.", "an MRI", "PROPOSED"),
        ("Her father had colon cancer.", "colon cancer", "OTHER"),
        ("FAMILY HISTORY: Diabetes and stroke.", "stroke", "OTHER"),
    ],
)
def test_status(text, phrase, expected):
    assert status_of(text, phrase) == expected


def test_a_site_s_cues_work_without_retraining(tmp_path):
    (tmp_path / "cues.tsv").write_text("neg\tForward\tzilch\n")
    site = chronocas.load(settings={"cues/site_cues": tmp_path / "cues.tsv"})
    assert (status_of("Zilch edema.", "edema"), status_of("Zilch edema.", "edema", site)) == ("POS", "NEG")


def test_a_faulty_cue_is_refused_with_its_line(tmp_path):
    (tmp_path / "cues.tsv").write_text("# Ours\nNEGG\tforward\tzilch\n")
    with pytest.raises(ChronocasError, match=r'line 2 has "NEGG".*"NEG"'):
        chronocas.load(settings={"cues/site_cues": tmp_path / "cues.tsv"})


def test_a_site_s_cue_stays_out_of_the_event_that_it_negates(tmp_path):
    (tmp_path / "cues.tsv").write_text("NEG\tforward\tzilch|not a trace of\n")
    site = chronocas.load(settings={"cues/site_cues": tmp_path / "cues.tsv"})
    events = site("Zilch edema. Not a trace of jaundice.").events
    assert [(event.text, event.polarity) for event in events] == [("edema", "NEG"), ("jaundice", "NEG")]
