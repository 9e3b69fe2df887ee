"""Token features that read the lexicon's concepts."""

from chronocas.annotators.learning.token_features import spans
from chronocas.annotators.lexicon.semantic_types import semantic_type
from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.features import token_feature
from chronocas.typesystem.names import CONCEPT

_TYPES = spans(CONCEPT, "tui")


@token_feature(_TYPES.requires)
def concept_type(document: Document) -> Column:
    """The semantic type with B or I, or else O: "chest pain" gives "B-T184" and "I-T184"."""
    return document.column(_TYPES)


@token_feature(_TYPES.requires)
def concept_group(document: Document) -> Column:
    """The type's coarse group with B or I, or else O: "B-DISORDER"."""
    return document.column(_TYPES).map(lambda tag: tag if tag == "O" else tag[:2] + semantic_type(tag[2:]).group)


@token_feature(_TYPES.requires)
def concept_prefix(document: Document, levels: int) -> Column:
    """The top levels of the type's tree number, or else "". Diseases and tumours share five: "B2212"."""
    return document.column(_TYPES).map(lambda tag: semantic_type(tag[2:]).tree_number.replace(".", "")[:levels])
