import pytest
from building import covered, segmented
from hypothesis import given
from hypothesis import strategies as st

from chronocas.annotators.lexicon.annotator import Lexicon
from chronocas.annotators.lexicon.features import concept_group, concept_prefix, concept_type
from chronocas.annotators.lexicon.store import OPEN_LEXICON
from chronocas.engine.document import Document
from chronocas.typesystem.access import select
from chronocas.typesystem.names import CONCEPT

LEXICON = Lexicon(Lexicon.Config(OPEN_LEXICON))


def annotated(text):
    cas = segmented(text)
    LEXICON.process(cas)
    return cas


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("She has low back pain today.", ["low back pain"]),
        ("It is a chest wall thing.", ["chest wall"]),
        ("It hit her chest. Pain followed.", ["chest", "Pain"]),
        ("She has chest\npain now.", ["chest\npain"]),
        ("Seen: chest - pain", ["chest", "pain"]),
        ("She has ALL; all is well, call us.", ["ALL"]),
        ("An US was done.", ["US"]),
        ("THEY ALL TOLD US OF HIS MI AND FEVER.", ["MI", "FEVER"]),
        ("h/o copd, chf and a pet", ["copd", "chf"]),
        ("Tia had a TIA.", ["TIA"]),
        ("Mg 1.9 after 40 mg, or 40 MG", ["Mg"]),
        ("Hearing aids, not AIDS", ["Hearing aids", "AIDS"]),
        ("The child gave a soft ball; he read it.", []),
        ("", []),
    ],
)
def test_what_is_matched(text, terms):
    assert covered(annotated(text), CONCEPT) == terms


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("pulmonary embolism", ["pulmonary emboli", "Pulmonary Embolus", "PEs"]),
        ("metastasis", ["metastases", "mets"]),
        ("biopsy", ["biopsies"]),
        ("abscess", ["abscesses"]),
        ("headache", ["headaches"]),
        ("urinary tract infection", ["UTIs", "uti", "urinary-tract infections"]),
        ("Crohn disease", ["Crohn's disease", "Crohn’s disease", "crohns disease"]),
        ("radiograph", ["x-ray", "X ray", "x-rays"]),
        ("creatine kinase MB", ["CK-MB", "CKMB"]),
        ("vitamin B12", ["vitamin B-12", "Vitamin B 12"]),
        ("Guillain-Barre syndrome", ["Guillain–Barré syndrome", "Guillain Barre\u0301 syndrome"]),
        ("edema", ["oedema"]),
        ("neoplasm", ["tumours"]),
        ("dyspnea", ["dyspnoea", "SOB"]),
        ("furosemide", ["Lasix", "LASIX"]),
    ],
)
def test_spellings_of_one_concept(name, spellings):
    for spelling in spellings:
        [concept] = annotated(f"We noted {spelling} there.").select(CONCEPT)
        assert (concept.get_covered_text(), concept.preferredName) == (spelling, name)


@pytest.mark.parametrize(
    ("term", "cui", "tui"),
    [
        ("MI", "C0027051", "T047"),
        ("CAD", "C0010054", "T047"),
        ("seizures", "C0036572", "T047"),
        ("pneumothorax", "C0032326", "T047"),
        ("fever", "C0015967", "T184"),
        ("heartburn", None, "T184"),
        ("eptifibatide", None, "T121"),
        ("troponin", None, "T059"),
        ("splenectomy", None, "T061"),
        ("duodenum", None, "T023"),
    ],
)
def test_shipped_codes(term, cui, tui):
    assert [(concept.cui, concept.tui) for concept in annotated(term).select(CONCEPT)] == [(cui, tui)]


def test_features():
    document = Document(annotated("chest pain on aspirin"))
    assert document.column(concept_type()).per_token == ["B-T184", "I-T184", "O", "B-T121"]
    assert document.column(concept_group()).per_token == ["B-DISORDER", "I-DISORDER", "O", "B-DRUG"]
    assert document.column(concept_prefix(5)).per_token == ["A222", "A222", "", "A1411"]


@given(
    st.lists(st.sampled_from(["chest", "pain", "MI", "x", "ray", "'s", "-", " ", " ", ".", "\n", "\0", "😀", "\ud800"]))
)
def test_concepts_never_overlap_and_begin_and_end_with_a_word(pieces):
    text, reached = "".join(pieces), 0
    for concept in select(annotated(text), CONCEPT):
        assert concept.begin >= reached
        assert (text[concept.begin] + text[concept.end - 1]).isalpha()
        reached = concept.end
