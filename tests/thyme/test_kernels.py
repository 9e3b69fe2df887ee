from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk import Tree

from chronocas.annotators.learning.instances import Extracted, Instances
from chronocas.annotators.learning.kernels import svm
from chronocas.annotators.learning.kernels.composite import COMBINATIONS, FEATURE_KERNELS, KernelOptions
from chronocas.annotators.learning.kernels.trees import Forest, Trees, productions
from chronocas.engine.models import read_model, write_model

# Few labels, so that trees share much. A word may be spelt like a label.
LABELS = st.sampled_from("AB")
TREES = st.recursive(
    st.builds(Tree, LABELS, st.lists(st.sampled_from(["x", "A"]), min_size=1, max_size=1)),
    lambda inner: st.builds(Tree, LABELS, st.lists(inner | st.just("x"), min_size=1, max_size=3)),
    max_leaves=6,
)
FORESTS = st.lists(TREES, min_size=1, max_size=5)
DECAYS = st.sampled_from([0.1, 0.5, 1.0])


def extracted(rows):
    return Extracted([value for row in rows for value in row], list(map(len, rows)))


def flattened(trees):
    values = extracted(list(map(productions, trees)))
    return Trees.of(values.values, values.counts)


def rooted_fragments(node):
    """Each fragment that starts at this node, and its number of productions. A child is expanded or left bare."""
    choices = [[(("word", c), 0)] if isinstance(c, str) else [(c.label(), 0), *rooted_fragments(c)] for c in node]
    for chosen in product(*choices):
        yield (node.label(), *(part for part, _ in chosen)), 1 + sum(size for _, size in chosen)


def brute_force(one, other, decay):
    ours, theirs = (Counter(f for node in tree.subtrees() for f in rooted_fragments(node)) for tree in (one, other))
    return sum(count * theirs[fragment] * decay ** fragment[1] for fragment, count in ours.items())


def test_a_noun_phrase_has_six_fragments():
    trees = flattened([Tree.fromstring("(NP (DT the) (NN rash))"), Tree.fromstring("(NP (DT the) (NN cough))")])
    assert Forest(trees, 1.0).shared_fragments(trees).tolist() == [[6, 3], [3, 6]]


@given(FORESTS, FORESTS, DECAYS)
def test_the_kernel_counts_shared_fragments(known, asked, decay):
    forest = Forest(flattened(known), decay)
    expected = np.array([[brute_force(one, other, decay) for other in known] for one in asked])
    assert forest.shared_fragments(flattened(asked)) == pytest.approx(expected)
    norms = [np.sqrt([brute_force(tree, tree, decay) for tree in trees]) for trees in (asked, known)]
    assert forest.similarities(flattened(asked)) == pytest.approx(expected / np.outer(*norms))


@given(
    st.lists(st.tuples(TREES, TREES, st.lists(st.sampled_from("pqrs"), max_size=4)), min_size=1, max_size=10),
    DECAYS,
    st.sampled_from(FEATURE_KERNELS),
    st.sampled_from(COMBINATIONS),
)
def test_gram_matrices_are_positive_semidefinite(rows, decay, feature_kernel, combination):
    first, second, bags = zip(*rows, strict=True)
    values = {"one": extracted(list(map(productions, first))), "two": extracted(list(map(productions, second)))}
    notes = [Instances({**values, "bag": extracted([["bias", *bag] for bag in bags])}, [""] * len(rows))]
    trees = svm.tree_gram(notes, ["one", "two"], decay)
    assert np.diag(trees) == pytest.approx(2)
    options = KernelOptions(feature_kernel=feature_kernel, combination=combination, decay=decay)
    for gram in (trees, options.kernel(svm.feature_gram(notes, ["bag"]), trees)):
        assert gram == pytest.approx(gram.T)
        assert np.linalg.eigvalsh(gram).min() > -1e-9


def test_composites_follow_the_papers_equations():
    cosines, trees = np.array([[0.5]]), np.array([[0.8]])
    assert KernelOptions(feature_kernel="linear", tree_weight=0.1).kernel(cosines, trees) == pytest.approx(0.58)
    assert KernelOptions(degree=2, combination="product").kernel(cosines, trees) == pytest.approx(0.75**2 * 0.8)
    assert KernelOptions(feature_kernel="rbf", gamma=2).kernel(cosines, None) == pytest.approx(np.exp(-2))


@pytest.mark.parametrize("wrong", [{"decay": 0}, {"decay": 2}, {"cost": -1}, {"feature_kernel": "cubic"}])
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(ValueError, match=r"must be|cannot be"):
        KernelOptions(**wrong)


@pytest.mark.parametrize("combination", COMBINATIONS)
@pytest.mark.parametrize("labels", [["in"], ["in", "since"], ["in", "since", "until"]])
def test_a_saved_model_tells_labels_apart_by_their_trees_alone(tmp_path, labels, combination):
    def note(noun):
        trees = [Tree.fromstring(f"(PP (IN {label}) (NP (NN {noun})))") for label in labels]
        return Instances(
            {"tree": extracted(list(map(productions, trees))), "flat": extracted([["x"]] * len(labels))}, labels
        )

    options = KernelOptions(combination=combination, tree_weight=1.0)
    model = svm.train_kernel_svm([note(f"n{number}") for number in range(8)], ["flat"], ["tree"], options)
    model.features = []
    write_model(model, tmp_path / "m")
    stored = read_model(tmp_path / "m", svm.KIND)
    stored.features = ["flat", "tree"]
    loaded = svm.KernelSvm(stored)
    assert loaded.predict(note("unseen").values, len(labels)) == labels
    assert loaded.probabilities(note("unseen").values, len(labels)).max(axis=1).min() > 0.5
