import pytest
from building import covered

from chronocas.annotators.text.tokens import token_offsets
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem, offsets, select
from chronocas.typesystem.names import CHUNK, DEPENDENCY, LEMMA, PHRASE, POS, SENTENCE, TOKEN

TREES = """( (S (NP-SBJ-1 (PRP She))
     (VP (VBD was) (VP (VBN seen) (NP (-NONE- *-1)) (-LRB- -LRB-) (NP-TMP=2 (CD 3\\/8)) (-RRB- -RRB-)))
     (. .)))
(TOP (NP (JJ Left-sided) (NN x-ray)))
"""
ROWS = """# text = Don't self-medicate.
1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX VB _ 3 aux _ _
2 n't not PART RB _ 3 advmod _ _
2.1 you you PRON PRP _ _ _ _ _
3 self-medicate self-medicate VERB VB _ 0 root _ SpaceAfter=No
4 . . PUNCT . _ 3 punct _ _

1 Rest rest VERB VB _ 0 root _ _
""".replace(" ", "\t")


@pytest.fixture
def load(tmp_path):
    def load(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        (source,) = read_inputs([path], Registry())
        return source.load(default_typesystem())

    return load


def test_penn_loses_empty_elements_function_tags_and_escapes(load):
    cas = load("a.mrg", TREES)
    assert covered(cas, SENTENCE) == ["She was seen (3/8).", "Left-sided x-ray"]
    assert [tag.PosValue for tag in select(cas, POS)][:7] == ["PRP", "VBD", "VBN", "-LRB-", "CD", "-RRB-", "."]
    assert {(p.label, p.depth, p.get_covered_text()) for p in cas.select(PHRASE)} == {
        ("S", 0, "She was seen (3/8)."),
        ("NP", 1, "She"),
        ("VP", 1, "was seen (3/8)"),
        ("VP", 2, "seen (3/8)"),
        ("NP", 3, "3/8"),
        ("NP", 0, "Left-sided x-ray"),
    }


@pytest.mark.parametrize(("name", "content"), [("a.mrg", TREES), ("a.conllu", ROWS)])
def test_tokens_agree_with_the_tokenizer_however_the_file_was_saved(load, name, content):
    cas = load(name, content)
    assert list(map(offsets, select(cas, TOKEN))) == list(token_offsets(cas.sofa_string))
    assert load(name, "\ufeff" + content.replace("\n", "\r\n")).to_xmi() == cas.to_xmi()


@pytest.mark.parametrize(
    ("tree", "chunks"),
    [
        (
            "(S (NP (PRP It)) (VP (VBZ has) (ADVP (RB now)) (VP (VBN healed) (ADVP (RB well)))))",
            "It|has now healed|well",
        ),
        ("(NP (NP (NML (NN chest) (NN wall)) (NN pain)) (PP (IN at) (NP (NN rest))))", "chest wall pain|at|rest"),
        ("(NP (NN fever) (, ,) (NNS chills) (CC and) (NN cough))", "fever|chills|cough"),
        ("(NP (DT a) (JJ soft) (, ,) (JJ flat) (NN abdomen))", "a soft, flat abdomen"),
    ],
)
def test_chunks_come_from_trees(load, tree, chunks):
    assert covered(load("a.tree", tree), CHUNK) == chunks.split("|")


def test_conllu_gives_lemmas_and_dependencies(load):
    cas = load("a.conllu", ROWS)
    assert cas.sofa_string == "Don't self-medicate.\nRest\n"
    assert [lemma.value for lemma in select(cas, LEMMA)] == ["do", "not", "self", "-", "medicate", ".", "rest"]
    assert [arc.Governor.get_covered_text() for arc in select(cas, DEPENDENCY)] == ["medicate"] * 6 + ["Rest"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.mrg", "(S (NN ok))\n(S (NN secret)", "line 2 starts a tree that is not closed"),
        ("a.mrg", "(S (NN secret)))", "line 1 closes a bracket"),
        ("a.mrg", "(S (NN a secret))", "line 1 has a word outside"),
        ("a.mrg", "(S " * 5000, "levels deep"),
        ("a.mrg", "(S (NN secret))".encode("utf-16"), "Save it as UTF-8"),
        ("a.conllu", "1 secret secret", "line 1 is not a number, a word and 8 more"),
        ("a.conllu", "1\tsecret\t_\t_\tNN\t_\t7\tdep\t_\t_", "line 1 has a head that is not in its sentence"),
        ("a.conllu", "1\tsecret\t_\t_\tNN\t_\t_\t_\t_\t_\n" * 2, "line 2 should be word 2"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_named_and_not_quoted(load, name, content, message):
    with pytest.raises(ChronocasError, match=message) as raised:
        load(name, content)
    assert name in str(raised.value)
    assert "secret" not in str(raised.value)
