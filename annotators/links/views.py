"""A pair of mentions as a tree, in the five ways of Miller et al. (2013), section 3.3.

The examples are for "surgery" and "May" in "She had surgery in May."
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from chronocas.annotators.learning.kernels.trees import productions
from chronocas.annotators.learning.token_features import pos
from chronocas.annotators.learning.word_features import zeroed
from chronocas.annotators.syntax.trees import Node, sentence_root
from chronocas.engine.document import Pair, Span
from chronocas.engine.errors import suggest
from chronocas.engine.features import Feature, pair_feature, span_feature
from chronocas.engine.formats.thyme import CONTEXTUAL_OF
from chronocas.typesystem.names import EVENT, PHRASE, TIMEX

_WORDS, _TAGS = zeroed(), pos()
_FEATURE_TREE_REACH = 100  # Tokens on each side, so that a run-on sentence stays cheap.


def argument_label(span: Span) -> str:
    """Its type, with a time's class or an event's contextual modality: "TIMEX-DATE" or "EVENT-HEDGED"."""
    mention = span.annotation
    if mention.type.name == TIMEX:
        return f"TIMEX-{mention.timexType}"
    return f"EVENT-{mention.contextualModality or CONTEXTUAL_OF.get(mention.modality, 'ACTUAL')}"


@span_feature({f"{EVENT}:modality"})
def argument_class(span: Span) -> Iterable[str]:
    """The label that it has in the tree views."""
    return (argument_label(span),)


class PairTrees:
    """The views of two mentions in one sentence, as `nltk.Tree`s. Words are in lower case, with every digit a zero."""

    def __init__(self, pair: Pair) -> None:
        from nltk import Tree

        self._tree = Tree
        self._pair = pair
        self._words = pair.document.column(_WORDS).per_token
        self._start = pair.left.start
        self._stop = min(max(pair.left.stop, pair.right.stop), pair.left.sentence.stop)

    def bag_of_words(self) -> Any:
        """(BOW (EVENT-ACTUAL (TOK surgery)) (TOK in) (TIMEX-DATE (TOK may)))"""
        return self._bag("BOW", self._words)

    def bag_of_tags(self) -> Any:
        """(BOP (EVENT-ACTUAL (TOK NN)) (TOK IN) (TIMEX-DATE (TOK NNP)))"""
        return self._bag("BOP", self._pair.document.column(_TAGS).per_token)

    def feature_tree(self) -> Any:
        """The whole sentence, with a node over each argument."""
        return self._between(self._marked, self._start - _FEATURE_TREE_REACH, self._stop + _FEATURE_TREE_REACH)

    def path_enclosed_tree(self) -> Any:
        """(VP (NP (EVENT-ACTUAL (NN surgery))) (PP (IN in) (NP (TIMEX-DATE (NNP may)))))"""
        return self._between(self._enclosing, self._start, self._stop)

    def path_tree(self) -> Any:
        """(VP (NP (EVENT-ACTUAL NN)) (PP (NP (TIMEX-DATE NNP))))"""
        return self._path(self._enclosing)

    def _bag(self, label: str, values: Sequence[str]) -> Any:
        def tokens(start: int, stop: int) -> list[Any]:
            return [self._tree("TOK", [value]) for value in values[start:stop]]

        left, right = self._pair.left, self._pair.right
        first, last = (self._tree(argument_label(span), tokens(span.start, span.stop)) for span in (left, right))
        return self._tree(label, [first, *tokens(left.stop, right.start), last])

    @cached_property
    def _marked(self) -> Node:
        root = sentence_root(self._pair.document, self._pair.left.sentence_number)
        for span in (self._pair.left, self._pair.right):
            root = _with_argument(root, span.start, min(span.stop, root.stop), argument_label(span))
        return root

    @cached_property
    def _enclosing(self) -> Node:
        node = self._marked
        while not _is_argument(node) and (child := _child_over(node, self._start, self._stop)):
            node = child
        return node

    def _between(self, node: Node, start: int, stop: int) -> Any:
        children = [self._between(c, start, stop) for c in node.children if c.start < stop and start < c.stop]
        return self._tree(node.label, children or [self._words[node.start]])

    def _path(self, node: Node) -> Any:
        """The branches that lead to an argument. One that holds no other ends in the labels of what it covers."""
        spans = (self._pair.left, self._pair.right)
        if not node.children or (_is_argument(node) and sum(map(_is_argument, node.phrases())) == 1):
            return self._tree(node.label, [child.label for child in node.children])
        onward = [c for c in node.children if any(c.start < span.stop and span.start < c.stop for span in spans)]
        return self._tree(node.label, list(map(self._path, onward)))


def _is_argument(node: Node) -> bool:
    return node.label.startswith(("EVENT-", "TIMEX-"))


def _child_over(node: Node, start: int, stop: int) -> Node | None:
    return next((child for child in node.children if child.start <= start and stop <= child.stop), None)


def _with_argument(node: Node, start: int, stop: int, label: str) -> Node:
    """A copy with a new node over the argument's constituent, or over the run of constituents that it touches."""
    if inner := _child_over(node, start, stop):
        children = [_with_argument(inner, start, stop, label) if child is inner else child for child in node.children]
        return replace(node, children=children)
    if (node.start, node.stop) == (start, stop):
        return replace(node, label=label, children=[node])
    touched = [child for child in node.children if child.start < stop and start < child.stop]
    first = node.children.index(touched[0])
    argument = Node(label, touched[0].start, touched[-1].stop, touched[-1].head, touched)
    return replace(node, children=[*node.children[:first], argument, *node.children[first + len(touched) :]])


VIEWS: dict[str, Callable[[PairTrees], Any]] = {
    "bag-of-words": PairTrees.bag_of_words,
    "bag-of-tags": PairTrees.bag_of_tags,
    "feature": PairTrees.feature_tree,
    "path": PairTrees.path_tree,
    "path-enclosed": PairTrees.path_enclosed_tree,
}


def _needs(view: str) -> frozenset[str]:
    if view not in VIEWS:
        raise ValueError(f'there is no tree "{view}". {suggest(view, VIEWS)}')
    return _TAGS.requires if view.startswith("bag") else _TAGS.requires | {PHRASE}


@pair_feature(_needs)
def tree(pair: Pair, view: str) -> Iterable[str]:
    """One view of a pair in one sentence, as the productions that a tree kernel reads: `tree("path")`."""
    return productions(VIEWS[view](PairTrees(pair)))


@pair_feature()
def between_ends(pair: Pair, feature: Feature) -> Iterable[str]:
    """The values of the first and the last token between them, which are among the paper's flat features."""
    values = pair.document.column(feature).per_token
    if pair.left.stop >= pair.right.start:
        return ()
    return f"first {values[pair.left.stop]}", f"last {values[pair.right.start - 1]}"
