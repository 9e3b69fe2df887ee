import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronocas.annotators.syntax.dependencies import Dependencies
from chronocas.annotators.syntax.features import dependency_path
from chronocas.annotators.syntax.heads import head_by_tags
from chronocas.annotators.syntax.transitions import to_actions, to_brackets
from chronocas.annotators.syntax.trees import head_position, sentence_root, sentence_tree
from chronocas.engine.document import Document, Pair
from chronocas.engine.formats.penn import parse_penn
from chronocas.engine.formats.treebank.source import treebank_cas
from chronocas.typesystem.access import add, default_typesystem, offsets, select
from chronocas.typesystem.names import DEPENDENCY, EVENT, PHRASE, POS

FELL = "(S (NP (PRP She)) (VP (VBD had) (VP (VBN fallen) (PP (IN on) (NP (NNP Monday))))) (. .))"
LABELS = st.sampled_from(["S", "NP", "VP", "PP", "SBAR", "ADJP"])
WORDS = st.sampled_from(["(NN a)", "(VBD b)", "(IN c)", "(CC d)", "(, ,)", "(JJ e)"])


def phrases_over(children):
    return st.builds(
        lambda label, parts: f"({label} {' '.join(parts)})", LABELS, st.lists(children, min_size=1, max_size=4)
    )


TREES = phrases_over(st.recursive(WORDS, phrases_over, max_leaves=15))


def read(trees, layers=frozenset({POS, PHRASE})):
    return treebank_cas("n", parse_penn(trees, "n"), default_typesystem(), layers)


def mentions(cas, *texts):
    for text in texts:
        add(cas, EVENT, cas.sofa_string.index(text), cas.sofa_string.index(text) + len(text))
    return Document(cas).spans(EVENT)


@given(TREES)
def test_a_tree_survives_the_cas(tree):
    assert sentence_tree(Document(read(tree)), 0).pformat(margin=10**6) == tree


@given(TREES)
def test_a_tree_survives_its_actions(tree):
    root = sentence_root(Document(read(tree)), 0)
    actions = list(to_actions(root))
    assert len(actions) == 2 * root.stop - 1
    assert sorted(to_brackets(actions, 0)) == sorted((node.start, node.stop, node.label) for node in root.phrases())


@given(TREES)
def test_each_word_has_one_governor_and_reaches_the_one_root(tree):
    cas = read(tree)
    Dependencies().process(cas)
    arcs = select(cas, DEPENDENCY)
    assert (
        [offsets(arc) for arc in arcs]
        == [offsets(arc.Dependent) for arc in arcs]
        == list(map(offsets, select(cas, POS)))
    )
    governor = {arc.begin: arc.Governor.begin for arc in arcs}
    reached = set(governor)
    for _ in arcs:
        reached = {governor[word] for word in reached}
    assert [*reached] == [arc.begin for arc in arcs if arc.DependencyType == "root"]


def test_an_unparsed_sentence_is_flat():
    assert (
        str(sentence_tree(Document(read(FELL, {POS})), 0))
        == "(S (PRP She) (VBD had) (VBN fallen) (IN on) (NNP Monday) (. .))"
    )


def test_crossing_phrases_still_give_a_tree():
    cas = read("(S (NN a) (NN b) (NN c))", {POS})
    add(cas, PHRASE, 0, 3, label="NP")
    add(cas, PHRASE, 2, 5)
    assert str(sentence_tree(Document(cas), 0)) == "(S (NP (NN a) (X (NN b))) (NN c))"


def test_dependency_labels_and_paths():
    cas = read(FELL)
    Dependencies().process(cas)
    assert [arc.DependencyType for arc in select(cas, DEPENDENCY)] == ["nsubj", "aux", "root", "prep", "pobj", "punct"]
    fallen, monday = mentions(cas, "had fallen", "Monday")
    assert list(dependency_path().extract(Pair(monday, fallen))) == ["length 2", "<pobj <prep", "<pobj on <prep"]
    assert ">prep on >pobj" in dependency_path().extract(Pair(fallen, monday))


def test_there_is_no_path_between_sentences():
    cas = read(FELL + "(NP (NN Fracture))")
    Dependencies().process(cas)
    assert list(dependency_path().extract(Pair(*mentions(cas, "Monday", "Fracture")))) == []


@pytest.mark.parametrize(
    ("tags", "head"),
    [("JJ NN NN IN NN", 2), ("IN NNP CD", 1), ("VBD VBN", 1), ("RB JJ", 1), ("NN -LRB- NN -RRB-", 0), (".", 0)],
)
def test_heads_from_tags_alone(tags, head):
    assert head_by_tags(tags.split()) == head


def test_a_phrase_takes_its_head_from_the_tree():
    assert head_position(*mentions(read(FELL), "on Monday")) == 3
    assert head_position(*mentions(read(FELL, {POS}), "on Monday")) == 4
