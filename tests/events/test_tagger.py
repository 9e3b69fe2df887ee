import pytest
from building import engine


def found(text):
    return [(e.text, e.category) for e in engine()(text).events if e.category in ("PROBLEM", "TEST", "TREATMENT")]


def test_phrases_and_their_categories():
    assert found("A chest x-ray showed a small pleural effusion, and she was given IV furosemide.") == [
        ("A chest x-ray", "TEST"),
        ("a small pleural effusion", "PROBLEM"),
        ("IV furosemide", "TREATMENT"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- wheezing\n- no chills\n- palpitations", ["wheezing", "chills", "palpitations"]),
        ("5/2/21 thoracentesis\n5/9/21 bronchoscopy", ["thoracentesis", "bronchoscopy"]),
        ("HISTORY OF COPD, HTN, CHF.", ["COPD", "HTN", "CHF"]),
        ("Possible cellulitis.", ["cellulitis"]),
    ],
)
def test_fragments(text, expected):
    assert [phrase for phrase, _ in found(text)] == expected


@pytest.mark.parametrize("text", ["", " \n", "\x00\x0c", "😀"])
def test_a_note_with_no_words_has_nothing(text):
    note = engine()(text)
    assert (note.text, note.events, note.times, note.links) == (text, [], [], [])


def test_offsets_count_code_points_of_the_text_as_given():
    text = "😀\x00 Seen today.\r\n\x0cShe has pneumonia."
    assert (text.index("pneumonia"), len(text) - 1) in [(event.begin, event.end) for event in engine()(text).events]


@pytest.mark.parametrize(("plain", "saved"), [("\n", "\r\n"), ("\n", "\r"), (" ", "\u00a0"), ("'", "’")])
def test_a_note_as_people_save_it_gives_the_same_findings(plain, saved):
    def findings(text):
        return [(e.category, e.polarity, e.modality, e.date) for e in engine()(text, "2021-03-16").events]

    note = "Progress note\n\nFamily history: Stroke.\nHistory: She doesn't have fever.\n- 3/8 chest CT\n- no rash\n"
    assert findings(note.replace(plain, saved)) == findings(note) != []
