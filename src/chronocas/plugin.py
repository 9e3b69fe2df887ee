"""All that a plugin needs to import. These names are kept from release to release; docs/plugins.md explains them."""

from cassis import Cas

from chronocas.engine.column import Column
from chronocas.engine.document import Document, Pair, Span
from chronocas.engine.errors import ChronocasError
from chronocas.engine.features import pair_feature, span_feature, token_feature, word_feature
from chronocas.engine.files import atomic
from chronocas.engine.formats.base import Format, NoteSource
from chronocas.engine.hooks import hookimpl
from chronocas.engine.notes import Note
from chronocas.typesystem.access import add, add_link, metadata, select
from chronocas.typesystem.names import CONCEPT, EVENT, LINK, SECTION, SENTENCE, TIMEX, TOKEN

__all__ = [
    "CONCEPT",
    "EVENT",
    "LINK",
    "SECTION",
    "SENTENCE",
    "TIMEX",
    "TOKEN",
    "Cas",
    "ChronocasError",
    "Column",
    "Document",
    "Format",
    "Note",
    "NoteSource",
    "Pair",
    "Span",
    "add",
    "add_link",
    "atomic",
    "hookimpl",
    "metadata",
    "pair_feature",
    "select",
    "span_feature",
    "token_feature",
    "word_feature",
]
