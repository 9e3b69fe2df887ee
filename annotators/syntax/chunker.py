"""Chunks."""

from chronocas.annotators.learning.tagger import SpanTagger
from chronocas.typesystem.names import CHUNK


class Chunker(SpanTagger):
    """Find flat phrases: "[NP She] [VP was admitted] [PP for] [NP chest pain]"."""

    provides = frozenset({CHUNK, f"{CHUNK}:chunkValue"})
    span_type = CHUNK
    label_feature = "chunkValue"
