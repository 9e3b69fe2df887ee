import pytest
from building import covered, engine, segmented
from click.testing import CliRunner

import chronocas
from chronocas.annotators.syntax.parser import Parser
from chronocas.annotators.syntax.trees import sentence_tree
from chronocas.cli import main
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.engine.plan import make_plan
from chronocas.typesystem.access import add, select
from chronocas.typesystem.names import CHUNK, EVENT, LEMMA, PHRASE, POS, TIMEX, TOKEN

SYNTAX = "chronocas.descriptors.Syntax"


def analysed(text):
    return engine(SYNTAX).process(segmented(text))


@pytest.mark.parametrize("style", [str, str.upper])
def test_tags_lemmas_and_chunks(style):
    cas = analysed(style("She underwent two biopsies of the left kidney."))
    assert " ".join(tag.PosValue for tag in select(cas, POS)) == "PRP VBD CD NNS IN DT JJ NN ."
    assert " ".join(token.lemma.value for token in select(cas, TOKEN)) == "she undergo two biopsy of the left kidney ."
    assert covered(cas, CHUNK) == style("She|underwent|two biopsies|of|the left kidney").split("|")
    assert select(cas, TOKEN)[1].pos.coarseValue == "VERB"


def test_a_singular_that_looks_plural_is_its_own_lemma():
    cas = analysed("Her diabetes, tachycardia and regimen")
    assert [lemma.value for lemma in select(cas, LEMMA)][1::2] == ["diabetes", "tachycardia", "regimen"]


def test_a_sentence_is_parsed():
    tree = sentence_tree(Document(analysed("She was admitted on Monday.")), 0)
    expected = "(S (NP (PRP She)) (VP (VBD was) (VP (VBN admitted) (PP (IN on) (NP (NNP Monday))))) (. .))"
    assert tree.pformat(margin=200) == expected


@pytest.mark.parametrize("text", ["", " \n", ".", "\U0001f600 \x00", "pain and then " * 700], ids=range(5))
def test_any_text_gets_one_shallow_tree_for_each_sentence(text):
    document = Document(analysed(text))
    trees = [sentence_tree(document, number) for number in range(len(document.layout.sentences))]
    assert [word for tree in trees for word in tree.leaves()] == document.layout.words
    assert sum(phrase.depth == 0 for phrase in document.cas.select(PHRASE)) == len(trees)
    assert all(tree.height() < 200 for tree in trees)


@pytest.mark.parametrize(
    ("choice", "starts"), [("time-and-event", [0]), ("two-mentions", [0, 12]), ("all", [0, 12, 26])]
)
def test_only_the_chosen_sentences_are_parsed(choice, starts):
    cas = segmented("Fell today. Pain, nausea. Sleeps.")
    for type_name, begin, end in [(EVENT, 0, 4), (TIMEX, 5, 10), (EVENT, 12, 16), (EVENT, 18, 24), (EVENT, 26, 32)]:
        add(cas, type_name, begin, end)
    plan = make_plan(SYNTAX, {"parser/sentences_with": choice})
    for key in ("clusters", "pos"):
        plan.step(key).load().process(cas)
    Parser(plan.step("parser").config).process(cas)
    assert [phrase.begin for phrase in select(cas, PHRASE) if phrase.depth == 0] == starts


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("sentences_with", "two-mention", "two-mentions"),
        ("templates", "s0.lable", "s0.label"),
        ("beam", 0, "beam must"),
    ],
)
def test_a_wrong_parser_setting_gets_a_remedy(name, value, message):
    with pytest.raises(ChronocasError, match=message):
        make_plan(SYNTAX, {f"parser/{name}": value})


def test_a_model_needs_the_templates_that_it_was_trained_with():
    with pytest.raises(ChronocasError, match="differ in their templates"):
        make_plan(SYNTAX, {"parser/templates": "s0.label"}).step("parser").load()


def test_users_train_on_their_own_treebank(tmp_path):
    tree = "(TALK (WHO (AA Cats)) (WHAT (BB chase) (WHO (AA mice))) (. .))"
    (tmp_path / "own.mrg").write_text(f"{tree}\n" * 20)
    arguments = ["train", tmp_path / "own.mrg", "-d", SYNTAX, "-o", tmp_path / "out", "--task", "pos,parser"]
    result = CliRunner().invoke(main, [*map(str, arguments), "--set", "parser/hash_bits=16"])
    assert result.exit_code == 0, result.output
    cas = chronocas.load(tmp_path / "out").process(segmented("Cats chase mice."))
    assert str(sentence_tree(Document(cas), 0)) == tree
