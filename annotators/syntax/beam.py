"""Beam search over shift-reduce actions (Zhu et al. 2013), and its perceptron update (Huang et al. 2012).

A state is a row of numbers that describes the phrase on top of its stack, and points to the state under it. So
states share their stacks, and a step takes constant time. Row 0 is the empty stack.

Features are hashed: each picks a place in one long array of weights, and the weight for action a lies a places on.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chronocas.annotators.learning.compiled import compiled
from chronocas.annotators.syntax.templates import PLACES, SLOTS
from chronocas.annotators.syntax.transitions import HEAD_LEFT, SHIFT

Numbers = NDArray[Any]

PREVIOUS, ACTION, SCORE, BELOW, LABEL, HEAD, START, STOP, LEFT, RIGHT = range(10)
_PLACE_COUNT, _SLOT_COUNT = len(PLACES), len(SLOTS)
_MIXER = 0x2545F4914F6CDD1D
_WORST = -(2**62)


class Scorer(NamedTuple):
    weights: Numbers  # A power of two long, and then one more for each action.
    moves: Numbers  # For each action. The shifts come first.
    labels: Numbers  # For each action.
    atoms: Numbers
    templates: Numbers


@compiled
def read_slots(states: Numbers, state: int, slots: Numbers) -> None:
    for ahead in range(4):
        slots[_PLACE_COUNT - 4 + ahead] = states[state, STOP] + ahead
    for depth in range(2):
        left, right = states[state, LEFT], states[state, RIGHT]
        place, other = 5 * depth, _PLACE_COUNT + 4 * depth
        slots[place] = states[state, HEAD]
        slots[place + 1] = states[state, START]
        slots[place + 2] = states[state, STOP] - 1
        slots[place + 3] = states[left, HEAD]
        slots[place + 4] = states[right, HEAD]
        slots[other] = states[state, LABEL]
        slots[other + 1] = states[left, LABEL]
        slots[other + 2] = states[right, LABEL]
        length = states[state, STOP] - states[state, START]
        slots[other + 3] = length if length < 5 else min(4 + length // 5, 8)
        state = states[state, BELOW]
    fourth = states[state, BELOW]
    slots[10], slots[11], slots[12] = states[state, HEAD], states[state, STOP] - 1, states[fourth, HEAD]
    slots[_SLOT_COUNT - 2], slots[_SLOT_COUNT - 1] = states[state, LABEL], states[fourth, LABEL]


@compiled
def _features(scorer: Scorer, words: Numbers, states: Numbers, state: int) -> Numbers:
    """Where each template's weights start."""
    atoms, templates = scorer.atoms, scorer.templates
    slots = np.empty(_SLOT_COUNT, np.int64)
    read_slots(states, state, slots)
    values = np.zeros(len(atoms) + 1, np.int64)
    for atom in range(len(atoms)):
        slot, column = slots[atoms[atom, 0]], atoms[atom, 1]
        if column < 0:
            values[atom] = slot
        elif 0 <= slot < len(words):
            values[atom] = words[slot, column]
    mask = len(scorer.weights) - len(scorer.moves) - 1
    places = np.empty(len(templates), np.int64)
    for template in range(len(templates)):
        mixed = (template + 1) * _MIXER
        for atom in range(templates.shape[1]):
            mixed = (mixed ^ (mixed >> 29) ^ values[templates[template, atom]]) * _MIXER
        places[template] = (mixed >> 32) & mask
    return places


@compiled
def _score(scorer: Scorer, words: Numbers, states: Numbers, state: int, scores: Numbers) -> None:
    scores[:] = 0
    for place in _features(scorer, words, states, state):
        weights = scorer.weights[place : place + len(scores)]
        for action in range(len(scores)):
            scores[action] += weights[action]


@compiled
def _apply(scorer: Scorer, states: Numbers, old: int, action: int, score: int, new: int) -> None:
    row = states[new]
    row[PREVIOUS], row[ACTION], row[SCORE], row[LABEL] = old, action, score, scorer.labels[action]
    stop, under = states[old, STOP], states[old, BELOW]
    if scorer.moves[action] == SHIFT:
        row[BELOW], row[LEFT], row[RIGHT] = old, 0, 0
        row[HEAD], row[START], row[STOP] = stop, stop, stop + 1
    else:
        row[BELOW], row[LEFT], row[RIGHT] = states[under, BELOW], under, old
        row[HEAD] = states[under if scorer.moves[action] == HEAD_LEFT else old, HEAD]
        row[START], row[STOP] = states[under, START], stop


@compiled
def _search(scorer: Scorer, words: Numbers, width: int, spare_rows: int) -> Numbers:
    """All the states. Those made by step n start at row 1 + n * width, the best first."""
    steps = 2 * len(words) - 1
    states = np.zeros((1 + steps * width + spare_rows, RIGHT + 1), np.int64)
    states[0, LABEL] = states[0, HEAD] = states[0, START] = -1
    shifts = np.count_nonzero(scorer.moves == SHIFT)
    scores = np.empty(len(scorer.moves), np.int32)
    best = np.empty(width, np.int64)
    choices = np.empty(width, np.int64)
    first, count = 0, 1
    for step in range(steps):
        best[:] = _WORST
        for state in range(first, first + count):
            _score(scorer, words, states, state, scores)
            so_far = states[state, SCORE]
            can_shift, can_reduce = states[state, STOP] < len(words), states[state, BELOW] != 0
            for action in range(0 if can_shift else shifts, len(scores) if can_reduce else shifts):
                if so_far + scores[action] > best[width - 1]:
                    _insert(best, choices, so_far + scores[action], state * len(scores) + action)
        first, count = 1 + step * width, int(np.count_nonzero(best != _WORST))
        for rank in range(count):
            _apply(scorer, states, choices[rank] // len(scores), choices[rank] % len(scores), best[rank], first + rank)
    return states


@compiled
def _insert(best: Numbers, choices: Numbers, score: int, choice: int) -> None:
    rank = len(best) - 1
    while rank and best[rank - 1] < score:
        best[rank], choices[rank] = best[rank - 1], choices[rank - 1]
        rank -= 1
    best[rank], choices[rank] = score, choice


@compiled
def _actions_to(states: Numbers, state: int, count: int) -> Numbers:
    actions = np.empty(count, np.int64)
    for step in range(count - 1, -1, -1):
        actions[step], state = states[state, ACTION], states[state, PREVIOUS]
    return actions


@compiled
def parse(scorer: Scorer, words: Numbers, width: int) -> Numbers:
    """The best actions. `words` has a row for each word, with the hash of each token feature."""
    steps = 2 * len(words) - 1
    return _actions_to(_search(scorer, words, width, 0), 1 + (steps - 1) * width, steps)


@compiled
def learn(scorer: Scorer, words: Numbers, gold: Numbers, width: int, timed_changes: Numbers, clock: int) -> None:
    """Correct the weights at the step where the best state is furthest ahead of the gold one."""
    states = _search(scorer, words, width, len(gold))
    first_gold = len(states) - len(gold)
    right, worst_step, worst_lead = 0, -1, 0
    for step, action in enumerate(gold):
        score = states[right, SCORE]
        for place in _features(scorer, words, states, right):
            score += scorer.weights[place + action]
        _apply(scorer, states, right, action, score, first_gold + step)
        right = first_gold + step
        lead = states[1 + step * width, SCORE] - score
        if lead >= worst_lead:
            worst_step, worst_lead = step, lead
    if worst_step < 0:
        return

    right, wrong = first_gold + worst_step, 1 + worst_step * width
    mistakes = np.flatnonzero(_actions_to(states, wrong, worst_step + 1) != gold[: worst_step + 1])
    for _ in range(worst_step + 1 - mistakes[0] if len(mistakes) else 0):
        for state, change in ((right, 1), (wrong, -1)):
            for place in _features(scorer, words, states, states[state, PREVIOUS]):
                scorer.weights[place + states[state, ACTION]] += change
                timed_changes[place + states[state, ACTION]] += change * clock
        right, wrong = states[right, PREVIOUS], states[wrong, PREVIOUS]
