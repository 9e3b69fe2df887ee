"""A tree as a series of shift-reduce actions, and back.

Phrases are made binary from the head outwards. "@NP" is an unfinished NP, and "S+VP" is an S whose only child is a
VP. Each action also labels what it makes, so every tree over n words takes 2n - 1 actions.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chronocas.annotators.syntax.trees import Node

SHIFT, HEAD_LEFT, HEAD_RIGHT = range(3)


class Action(NamedTuple):
    move: int
    label: str

    def simplified(self) -> "Action":
        """With only the lowest phrase of a chain, or none over a single word."""
        return Action(self.move, self.label.rpartition("+")[2] if "+" in self.label or self.move != SHIFT else "")


class Bracket(NamedTuple):
    start: int
    stop: int
    label: str


def to_actions(node: Node) -> Iterator[Action]:
    chain = []
    while len(node.children) == 1:
        chain.append(node.label)
        node = node.children[0]
    if not node.children:
        yield Action(SHIFT, "+".join(chain))
        return
    head = next(number for number, child in enumerate(node.children) if child.head == node.head)
    labels = iter([f"@{node.label}"] * (len(node.children) - 2) + ["+".join([*chain, node.label])])
    for number, child in enumerate(node.children):
        yield from to_actions(child)
        if number == head:
            yield from (Action(HEAD_RIGHT, next(labels)) for _ in range(head))
        elif number > head:
            yield Action(HEAD_LEFT, next(labels))


def to_brackets(actions: Sequence[Action], start: int) -> list[Bracket]:
    """Each phrase comes after those inside it. The last one covers all the words."""
    brackets: list[Bracket] = []
    starts = []
    stop = start
    for move, label in actions:
        if move == SHIFT:
            starts.append(stop)
            stop += 1
        else:
            starts.pop()
        if label and not label.startswith("@"):
            brackets += [Bracket(starts[-1], stop, part) for part in reversed(label.split("+"))]
    if not brackets or brackets[-1][:2] != (start, stop):
        brackets.append(Bracket(start, stop, actions[-1].label.removeprefix("@") or "FRAG"))
    return brackets
