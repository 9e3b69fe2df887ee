import pytest
from building import covered, segmented

from chronocas.annotators.syntax.alignment import align_trees
from chronocas.engine.conversion import to_cas
from chronocas.engine.errors import ChronocasError
from chronocas.engine.notes import Note
from chronocas.typesystem.access import default_typesystem, select
from chronocas.typesystem.names import PHRASE, POS, SENTENCE, TOKEN

FELL = "(S (NP (PRP She)) (VP (VBD fell) (PP (IN at) (NP (NN home)))) (. .))"


@pytest.fixture
def align(tmp_path):
    def align(note, trees):
        cas = to_cas(Note("n", note), default_typesystem()) if isinstance(note, str) else note
        (tmp_path / "n.tree").write_text(trees, encoding="utf-8")
        align_trees(cas, tmp_path / "n.tree")
        return cas

    return align


def test_escapes_and_quotes_are_found_as_they_were_typed(align):
    trees = "(S (`` ``) (VBZ Is) (RB n't) ('' '') (-LRB- -LRB-) (CD 1\\/2) (-RRB- -RRB-) (: --) (NN café) (: ...))"
    cas = align("“Isn’t” [1/2]—cafe\u0301…", trees)
    assert covered(cas, POS) == ["“", "Is", "n’t", "”", "[", "1/2", "]", "—", "cafe\u0301", "…"]


def test_skipped_lines_get_tokens_and_sentences_but_no_trees(align):
    cas = align("[start Planning]\r\nPlan\r\nShe fell\r\nat home.\r\n[end]", f"(NP (NN Plan)) {FELL}")
    assert covered(cas, SENTENCE) == ["[start Planning]", "Plan", "She fell\r\nat home.", "[end]"]
    assert covered(cas, TOKEN)[:5] == ["[", "start", "Planning", "]", "Plan"]
    assert select(cas, PHRASE)[0].begin == 18


def test_a_gap_in_a_sentence_does_not_send_it_to_a_later_copy(align):
    cas = align("She fell <b> at home. She fell at home.", FELL * 2)
    assert covered(cas, SENTENCE) == ["She fell <b> at home.", "She fell at home."]


def test_trees_replace_the_tokens_that_were_there(align):
    cas = align(segmented("Left-sided pain"), "(NP (JJ Left-sided) (NN pain))")
    assert covered(cas, TOKEN) == ["Left-sided", "pain"]


@pytest.mark.parametrize("text", ["She fell at home. She rose.", "She fell at home. She fell at homes."])
def test_trees_of_another_text_are_an_error_and_change_nothing(align, text):
    cas = segmented(text)
    before = cas.to_xmi()
    with pytest.raises(ChronocasError, match=r"Tree 2 of .*n\.tree does not match the text of n after offset 17"):
        align(cas, FELL * 2)
    assert cas.to_xmi() == before
