"""A shift-reduce constituency parser."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

import numpy as np
from cassis import Cas
from numpy.typing import NDArray
from tqdm import tqdm

from chronocas.annotators.syntax.templates import Templates, compile_templates
from chronocas.annotators.syntax.transitions import HEAD_LEFT, SHIFT, Action, Bracket, to_actions, to_brackets
from chronocas.annotators.syntax.trees import parsed_sentences, sentence_root
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.features import TokenFeatures
from chronocas.engine.models import Model, read_model
from chronocas.typesystem.access import add
from chronocas.typesystem.names import EVENT, PHRASE, POS, SENTENCE, TIMEX, TOKEN

if TYPE_CHECKING:
    from chronocas.annotators.syntax.beam import Scorer

KIND = "shift-reduce"
LONGEST_PIECE = 100  # Tokens. A run-on sentence is parsed in pieces, which keeps its tree shallow.
_SELECTIONS = ("all", "time-and-event", "two-mentions")
_MOST_ACTIONS = 128
_WEIGHT_STEPS = 2  # Averaged weights are stored as whole numbers of halves, which compress well.

Example = tuple[NDArray[np.int64], list[Action]]


@dataclass(frozen=True, kw_only=True)
class ParserConfig:
    model: Path
    features: TokenFeatures
    templates: tuple[str, ...]
    sentences_with: str = "all"  # Or "time-and-event" or "two-mentions", when it runs after events and times.
    beam: int = 8
    iterations: int = 5
    hash_bits: int = 24

    def __post_init__(self) -> None:
        if self.sentences_with not in _SELECTIONS:
            remedy = suggest(self.sentences_with, _SELECTIONS)
            raise ValueError(f'sentences_with cannot be "{self.sentences_with}". {remedy}')
        if not (1 <= self.beam <= 256 and self.iterations >= 1 and 8 <= self.hash_bits <= 28):
            raise ValueError("beam must be from 1 to 256, hash_bits from 8 to 28, and iterations at least 1.")
        self.compiled_templates()

    def compiled_templates(self) -> Templates:
        return compile_templates(self.templates, [feature.name for feature in self.features])

    def hashed_words(self, document: Document) -> NDArray[np.int64]:
        """A row for each token, and a column for each feature."""
        hashed = np.empty((len(document.layout.tokens), len(self.features)), np.int64)
        for number, feature in enumerate(self.features):
            column = document.column(feature)
            hashes = np.array([crc32(value.encode(errors="replace")) for value in column.values], np.int64)
            hashed[:, number] = np.atleast_2d(hashes[column.codes]).sum(axis=0)
        return hashed

    def scorer(self, weights: NDArray[Any], actions: Sequence[Action]) -> "Scorer":
        from chronocas.annotators.syntax.beam import Scorer

        moves = np.array([action.move for action in actions], np.int64)
        labels = np.array([crc32(action.label.encode()) for action in actions], np.int64)
        return Scorer(weights, moves, labels, *self.compiled_templates())


@dataclass(frozen=True)
class ParserTask:
    config: ParserConfig

    def examples(self, cas: Cas) -> list[Example] | None:
        document = Document(cas)
        words = self.config.hashed_words(document)
        roots = (sentence_root(document, number) for number in parsed_sentences(document))
        return [(words[root.start : root.stop], list(to_actions(root))) for root in roots] or None

    def fit(self, examples: Sequence[list[Example]]) -> Model:
        """An averaged perceptron."""
        from chronocas.annotators.syntax.beam import learn

        actions, sentences = _numbered([sentence for note in examples for sentence in note])
        weights = np.zeros(2**self.config.hash_bits + len(actions), np.int16)
        timed_changes = np.zeros(len(weights), np.int64)
        scorer = self.config.scorer(weights, actions)
        random = np.random.default_rng(0)
        order = np.concatenate([random.permutation(len(sentences)) for _ in range(self.config.iterations)]).tolist()
        for clock, number in enumerate(tqdm(order, "parser", unit=" sentences", disable=None, leave=False)):
            words, gold = sentences[number]
            learn(scorer, words, gold, self.config.beam, timed_changes, clock)
        averaged = np.round((weights - timed_changes / len(order)) * _WEIGHT_STEPS).astype(np.int16)
        parts = {"weights": averaged, "actions": actions, "templates": self.config.templates}
        return Model(KIND, [feature.name for feature in self.config.features], parts)


def _numbered(examples: Sequence[Example]) -> tuple[list[Action], list[tuple[NDArray[np.int64], NDArray[np.int64]]]]:
    """The commonest actions, and the sentences that can be built with those alone."""
    counts = Counter(action for _, gold in examples for action in gold)
    # With one action of each kind, any sentence can be parsed.
    needed = {Action(SHIFT, ""), Action(HEAD_LEFT, "S")}
    actions = sorted(needed.union(action for action, _ in counts.most_common(_MOST_ACTIONS)))
    number_of = {action: number for number, action in enumerate(actions)}
    sentences = []
    for words, gold in examples:
        numbers = [number_of.get(action, number_of.get(action.simplified())) for action in gold]
        if None not in numbers:
            sentences.append((words, np.array(numbers, np.int64)))
    if not sentences:
        raise ChronocasError("no-gold", "Every tree has a phrase label that is too rare to learn. Give more trees.")
    return actions, sentences


class Parser:
    """Add the phrases of each chosen sentence: "(S (NP She) (VP fell (PP on (NP Monday))) .)"."""

    requires = frozenset({TOKEN, SENTENCE, POS})
    provides = frozenset({PHRASE})
    Config = ParserConfig

    def __init__(self, config: ParserConfig) -> None:
        parts = read_model(config.model, KIND, config.features).parts
        if tuple(parts["templates"]) != config.templates:
            problem = f"{config.model} and its descriptor differ in their templates"
            raise ChronocasError("wrong-model", f"{problem}. Run `chronocas train` after changing them.")
        self._config = config
        self._actions = [Action(*action) for action in parts["actions"]]
        self._scorer = config.scorer(parts["weights"], self._actions)

    @classmethod
    def task(cls, config: ParserConfig) -> ParserTask:
        return ParserTask(config)

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        layout = document.layout
        chosen = _chosen_sentences(document, self._config.sentences_with)
        words = self._config.hashed_words(document)
        for number in chosen:
            brackets = self._brackets(words, list(_pieces(layout.sentences[number], layout.words)))
            outer_starts: list[int] = []
            for start, stop, label in reversed(brackets):
                while outer_starts and outer_starts[-1] >= stop:
                    outer_starts.pop()
                add(cas, PHRASE, layout.begins[start], layout.ends[stop - 1], label=label, depth=len(outer_starts))
                outer_starts.append(start)

    def _brackets(self, words: NDArray[np.int64], pieces: Sequence[range]) -> list[Bracket]:
        from chronocas.annotators.syntax.beam import parse

        brackets = []
        for piece in pieces:
            numbers = parse(self._scorer, words[piece.start : piece.stop], self._config.beam)
            brackets += to_brackets([self._actions[number] for number in numbers.tolist()], piece.start)
        return brackets if len(pieces) == 1 else [*brackets, Bracket(pieces[0].start, pieces[-1].stop, "S")]


def _chosen_sentences(document: Document, sentences_with: str) -> Iterable[int]:
    if sentences_with == "all":
        return range(len(document.layout.sentences))
    events, times = (Counter(span.sentence_number for span in document.spans(name)) for name in (EVENT, TIMEX))
    if sentences_with == "time-and-event":
        return sorted(events.keys() & times.keys())
    return sorted(number for number, count in (events + times).items() if count > 1)


def _pieces(sentence: range, words: Sequence[str]) -> Iterator[range]:
    """A cut comes after punctuation where there is some."""
    start = sentence.start
    while sentence.stop - start > LONGEST_PIECE:
        limit = start + LONGEST_PIECE
        cuts = (stop for stop in range(limit, start + LONGEST_PIECE // 2, -1) if words[stop - 1] in (".", ";", ","))
        stop = next(cuts, limit)
        yield range(start, stop)
        start = stop
    yield range(start, sentence.stop)
