"""Lemmas, from suffix rules and their exceptions, both learned from a treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from os.path import commonprefix
from pathlib import Path

from cassis import Cas

from chronocas.annotators.learning.token_features import lemma, pos
from chronocas.engine.document import Document
from chronocas.engine.features import REMEMBERED_WORDS
from chronocas.engine.models import Model, read_model
from chronocas.engine.syntax import add_lemmas
from chronocas.typesystem.names import LEMMA, POS, TOKEN

KIND = "lemmas"
_LONGEST_SUFFIX = 6
_SHORTEST_STEM = 2
_FEWEST_WORDS = 3  # An ending that fewer words share makes exceptions, not a rule.

Edit = tuple[int, str]  # How many letters to cut from the end, and what to put there.
Counts = Counter[tuple[str, str, str]]  # By tag, word and lemma.


@dataclass
class LemmaRules:
    """The keys are a tag and a word or its ending: "NNS ies" has the edit (3, "y")."""

    edits: dict[str, Edit]
    exceptions: dict[str, str]

    def lemma(self, word: str, tag: str) -> str:
        word = word.lower().replace("’", "'")
        if exception := self.exceptions.get(f"{tag} {word}"):
            return exception
        cut, ending = self.edit(word, tag)
        return word[: len(word) - cut] + ending if len(word) - cut >= _SHORTEST_STEM else word

    def edit(self, word: str, tag: str) -> Edit:
        return next((self.edits[key] for key in _endings(word, tag) if key in self.edits), (0, ""))


def _endings(word: str, tag: str) -> Iterator[str]:
    """Longest first."""
    return (f"{tag} {word[-length:]}" for length in range(min(len(word), _LONGEST_SUFFIX), 0, -1))


class LemmaTask:
    def examples(self, cas: Cas) -> Counts | None:
        document = Document(cas)
        rows = zip(
            document.column(pos()).per_token, document.layout.words, document.column(lemma()).per_token, strict=True
        )
        return Counter((tag, word.lower().replace("’", "'"), base.lower()) for tag, word, base in rows if base) or None

    def fit(self, examples: Sequence[Counts]) -> Model:
        total: Counts = Counter()
        for counts in examples:
            total.update(counts)
        # The tagger takes some singulars for plurals, and "anemia" must not go the way of "bacteria".
        total.update({("NNS", word, base): count for (tag, word, base), count in total.items() if tag == "NN"})
        commonest = {(tag, word): base for (tag, word, base), _ in reversed(total.most_common())}

        # Each word votes once, because unseen words behave like rare ones.
        votes: defaultdict[str, Counter[Edit]] = defaultdict(Counter)
        for (tag, word), base in sorted(commonest.items()):
            shared = len(commonprefix([word, base]))  # noqa: RUF071 (these are words, not paths)
            for key in _endings(word, tag):
                if len(key) - len(f"{tag} ") >= len(word) - shared:
                    votes[key][len(word) - shared, base[shared:]] += 1
        rules = LemmaRules({}, {})
        for key in sorted(votes, key=len):
            tag, _, ending = key.partition(" ")
            ((edit, count),) = votes[key].most_common(1)
            if count >= _FEWEST_WORDS and edit != rules.edit(ending, tag):
                rules.edits[key] = edit
        rules.exceptions = {
            f"{tag} {word}": base for (tag, word), base in sorted(commonest.items()) if rules.lemma(word, tag) != base
        }
        return Model(KIND, [], {"edits": rules.edits, "exceptions": rules.exceptions})


class Lemmatizer:
    """Give each token its dictionary form, in lower case: "Denies" gives "deny"."""

    requires = frozenset({TOKEN, POS, f"{POS}:PosValue"})
    provides = frozenset({LEMMA, f"{LEMMA}:value"})

    @dataclass(frozen=True)
    class Config:
        model: Path

    def __init__(self, config: Config) -> None:
        self._lemma = lru_cache(REMEMBERED_WORDS)(LemmaRules(**read_model(config.model, KIND).parts).lemma)

    @classmethod
    def task(cls, config: Config) -> LemmaTask:
        return LemmaTask()

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        lemmas = map(self._lemma, document.layout.words, document.column(_POS).per_token)
        add_lemmas(cas, zip(document.layout.tokens, lemmas, strict=True))


_POS = pos()
