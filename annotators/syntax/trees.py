"""Each sentence's tree, rebuilt from its Phrase annotations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from chronocas.annotators.learning.token_features import pos
from chronocas.annotators.syntax.heads import head_by_tags, head_child
from chronocas.engine.document import Document, Span
from chronocas.engine.formats.penn import DEEPEST
from chronocas.typesystem.names import PHRASE, POS

_READS = frozenset({PHRASE, POS})
_POS = pos()


@dataclass(slots=True, eq=False)
class Node:
    """A phrase, or with no children a tagged word. `start`, `stop` and `head` are positions among the note's tokens."""

    label: str
    start: int
    stop: int
    head: int
    children: list["Node"] = field(default_factory=list)

    def phrases(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            if (node := waiting.pop()).children:
                yield node
                waiting += reversed(node.children)


def parsed_sentences(document: Document) -> dict[int, list[Span]]:
    """The phrases of each sentence that has any, by its number."""

    def group() -> dict[int, list[Span]]:
        grouped = defaultdict(list)
        for phrase in sorted(document.spans(PHRASE), key=lambda p: (p.start, -p.stop, p.annotation.depth or 0)):
            grouped[phrase.sentence_number].append(phrase)
        return dict(grouped)

    return document.cached(parsed_sentences, _READS, group)


def sentence_root(document: Document, sentence_number: int) -> Node:
    """The top of a sentence's tree. A sentence that was not parsed gets one S over its words."""
    return document.cached((Node, sentence_number), _READS, lambda: _build(document, sentence_number))


def sentence_tree(document: Document, sentence_number: int) -> Any:
    """The same as an `nltk.Tree`, with a tag over each word. It is shared, so copy it before changing it."""
    from nltk import Tree

    def convert(node: Node) -> Any:
        return Tree(node.label, list(map(convert, node.children)) or [document.layout.words[node.start]])

    return document.cached((Tree, sentence_number), _READS, lambda: convert(sentence_root(document, sentence_number)))


def head_position(span: Span) -> int:
    """The position of a span's head word: from the tree if the span is a phrase in it, and otherwise from its tags."""
    document = span.document
    if span.stop - span.start == 1:
        return span.start
    if span.sentence_number in parsed_sentences(document):
        heads = document.cached(
            (head_position, span.sentence_number),
            _READS,
            lambda: {(n.start, n.stop): n.head for n in sentence_root(document, span.sentence_number).phrases()},
        )
        if (span.start, span.stop) in heads:
            return heads[span.start, span.stop]
    return span.start + head_by_tags(document.column(_POS).per_token[span.start : span.stop])


def _build(document: Document, sentence_number: int) -> Node:
    sentence = document.layout.sentences[sentence_number]
    tags = document.column(_POS).per_token
    waiting = parsed_sentences(document).get(sentence_number, [])[::-1]
    top = Node("S", sentence.start, sentence.stop, sentence.start)
    unclosed = [top]
    for position in sentence:
        while waiting and waiting[-1].start == position:
            phrase = waiting.pop()
            # Given phrases may cross each other, or nest without end.
            if len(unclosed) <= DEEPEST:
                node = Node(phrase.annotation.label or "X", position, min(phrase.stop, unclosed[-1].stop), position)
                unclosed[-1].children.append(node)
                unclosed.append(node)
        unclosed[-1].children.append(Node(tags[position] or "XX", position, position + 1, position))
        while unclosed and unclosed[-1].stop == position + 1:
            closed = unclosed.pop()
            closed.head = _head_of(closed.label, closed.children)
    return top.children[0] if len(top.children) == 1 and top.children[0].children else top


def _head_of(label: str, children: Sequence[Node]) -> int:
    return children[head_child(label, [child.label for child in children])].head
