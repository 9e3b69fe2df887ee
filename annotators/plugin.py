"""Registers the built-in annotators and features, as any plugin would."""

from chronocas.annotators.learning import span_features, token_features, word_features
from chronocas.annotators.syntax import features as syntax_features
from chronocas.annotators.syntax.chunker import Chunker
from chronocas.annotators.syntax.lemmatizer import Lemmatizer
from chronocas.annotators.syntax.tagger import PosTagger
from chronocas.annotators.text.sections import Sectionizer
from chronocas.annotators.text.sentences import SentenceSplitter
from chronocas.annotators.text.tokens import Tokenizer
from chronocas.engine.features import FeatureFunction, features_in
from chronocas.engine.hooks import hookimpl


@hookimpl
def chronocas_annotators() -> dict[str, type]:
    return {
        "sections": Sectionizer,
        "tokenizer": Tokenizer,
        "sentences": SentenceSplitter,
        "pos-tagger": PosTagger,
        "lemmatizer": Lemmatizer,
        "chunker": Chunker,
    }


@hookimpl
def chronocas_features() -> list[FeatureFunction]:
    return features_in(
        word_features,
        token_features,
        span_features,
        syntax_features,
    )
