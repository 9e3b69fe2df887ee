import pytest
from building import engine, segmented
from nltk import Tree

from chronocas.annotators.links import heads
from chronocas.annotators.links.kernel import sentence_pairs
from chronocas.annotators.links.views import VIEWS, PairTrees, argument_label, tree
from chronocas.engine.document import Document
from chronocas.typesystem.access import add
from chronocas.typesystem.names import EVENT, TIMEX


def pair(text, event, time, **attributes):
    cas = engine("chronocas.descriptors.Syntax").process(segmented(text))
    add(cas, EVENT, text.index(event), text.index(event) + len(event), **attributes)
    add(cas, TIMEX, text.index(time), text.index(time) + len(time), timexType="DATE")
    [found] = sentence_pairs(Document(cas))
    return found


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("bag-of-words", "(BOW (EVENT-ACTUAL (TOK admitted)) (TOK on) (TIMEX-DATE (TOK monday)))"),
        ("bag-of-tags", "(BOP (EVENT-ACTUAL (TOK VBN)) (TOK IN) (TIMEX-DATE (TOK NNP)))"),
        ("path", "(VP (EVENT-ACTUAL VBN) (PP (NP (TIMEX-DATE NNP))))"),
        ("path-enclosed", "(VP (EVENT-ACTUAL (VBN admitted)) (PP (IN on) (NP (TIMEX-DATE (NNP monday)))))"),
        (
            "feature",
            "(S (NP (PRP she)) (VP (VBD was) (VP (EVENT-ACTUAL (VBN admitted))"
            " (PP (IN on) (NP (TIMEX-DATE (NNP monday)))))) (. .))",
        ),
    ],
)
def test_the_five_views(view, expected):
    trees = PairTrees(pair("She was admitted on Monday.", "admitted", "Monday"))
    assert VIEWS[view](trees) == Tree.fromstring(expected)


@pytest.mark.parametrize(
    ("attributes", "label"),
    [({"contextualModality": "GENERIC"}, "EVENT-GENERIC"), ({"modality": "POSSIBLE"}, "EVENT-HEDGED")],
)
def test_an_event_is_classed_by_its_modality(attributes, label):
    assert argument_label(pair("A stroke in May.", "stroke", "May", **attributes).target) == label


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize(
    ("event", "time"),
    [("was admitted on", "Monday night"), ("admission", "the day of admission"), ("the day of admission", "day")],
    ids=["no constituent", "event in time", "time in event"],
)
def test_awkward_mentions_keep_their_argument_nodes(view, event, time):
    found = VIEWS[view](PairTrees(pair("She was admitted on Monday night, the day of admission.", event, time)))
    assert {"EVENT-ACTUAL", "TIMEX-DATE"} <= {*(node.label() for node in found.subtrees()), *found.leaves()}


def test_an_unknown_view_is_refused_with_a_suggestion():
    with pytest.raises(ValueError, match="path-enclosed"):
        tree("path-enclose")


def test_features_of_the_way_between_two_heads():
    found = pair("She was treated for about a week.", "treated", "a week")
    assert "via for" in list(heads.head_path().extract(found))
    assert heads.attachment("events").extract(found) == ("0 target 0",)
    assert heads.introducer().extract(found.source) == ("for",)
