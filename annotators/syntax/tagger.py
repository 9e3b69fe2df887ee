"""Part-of-speech tags."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cassis import Cas

from chronocas.annotators.learning.crf import Sequences
from chronocas.annotators.learning.tagger import SequenceTask, TokenTagger
from chronocas.annotators.learning.token_features import pos
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.engine.models import Model
from chronocas.engine.syntax import add_tags
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import POS


class WordByWordTask(SequenceTask):
    """Each token is a sequence of its own, so the model has no weights between tags."""

    def fit(self, examples: Sequence[Sequences]) -> Model:
        return super().fit(
            [replace(note, sentences=[range(n, n + 1) for n in range(len(note.labels))]) for note in examples]
        )


class PosTagger(TokenTagger):
    """Give each token a Penn Treebank tag: "Denies chest pain" is VBZ NN NN.

    A tag is chosen from the words around it, and not from their tags. With this many tags, a search for the best
    sequence would take a third of the time.
    """

    provides = frozenset({POS, f"{POS}:PosValue", f"{POS}:coarseValue"})

    @classmethod
    def gold_labels(cls, document: Document, config: Any) -> list[str]:
        tags = document.column(pos()).per_token
        if "" in tags:
            offset = document.layout.begins[tags.index("")]
            problem = f"{metadata(document.cas).noteId} has no tag for the token at offset {offset}"
            raise ChronocasError("no-gold", f"{problem}. Tag every token, or leave the note out.")
        return tags

    @classmethod
    def task(cls, config: Any) -> SequenceTask:
        return WordByWordTask(config, lambda document: cls.gold_labels(document, config))

    def tag(self, document: Document) -> list[str]:
        return list(map(self.crf.labels.__getitem__, self.scores(document).argmax(axis=1).tolist()))

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        add_tags(cas, zip(document.layout.tokens, self.tag(document), strict=True))
