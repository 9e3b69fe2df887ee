"""Part-of-speech tags."""

from typing import Any

from cassis import Cas

from chronocas.annotators.learning.tagger import TokenTagger
from chronocas.annotators.learning.token_features import pos
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.engine.syntax import add_tags
from chronocas.typesystem.access import metadata
from chronocas.typesystem.names import POS


class PosTagger(TokenTagger):
    """Give each token a Penn Treebank tag: "Denies chest pain" is VBZ NN NN."""

    provides = frozenset({POS, f"{POS}:PosValue", f"{POS}:coarseValue"})

    @classmethod
    def gold_labels(cls, document: Document, config: Any) -> list[str]:
        tags = document.column(pos()).per_token
        if "" in tags:
            offset = document.layout.begins[tags.index("")]
            problem = f"{metadata(document.cas).noteId} has no tag for the token at offset {offset}"
            raise ChronocasError("no-gold", f"{problem}. Tag every token, or leave the note out.")
        return tags

    def process(self, cas: Cas) -> None:
        document = Document.of(cas)
        add_tags(cas, zip(document.layout.tokens, self.tag(document), strict=True))
