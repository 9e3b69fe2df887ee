"""Registers the built-in annotators and features, as any plugin would."""

from chronocas.annotators.clusters import features as cluster_features
from chronocas.annotators.clusters.annotator import BrownClusters
from chronocas.annotators.events import attributes, story_features
from chronocas.annotators.events import features as event_features
from chronocas.annotators.events.cues import StatusCues
from chronocas.annotators.events.tagger import EventTagger
from chronocas.annotators.learning import fitted, neighbour_features, span_features, token_features, word_features
from chronocas.annotators.lexicon import features as lexicon_features
from chronocas.annotators.lexicon.annotator import Lexicon
from chronocas.annotators.links import discourse, heads, linkers, mention_features, section_time, views
from chronocas.annotators.links import features as link_features
from chronocas.annotators.links.closest import ClosestLinker
from chronocas.annotators.links.closure import ContainerClosure
from chronocas.annotators.links.dates import EventDater
from chronocas.annotators.links.kernel import KernelLinker
from chronocas.annotators.links.narrative import NarrativeLinker
from chronocas.annotators.syntax import features as syntax_features
from chronocas.annotators.syntax.chunker import Chunker
from chronocas.annotators.syntax.dependencies import Dependencies
from chronocas.annotators.syntax.lemmatizer import Lemmatizer
from chronocas.annotators.syntax.parser import Parser
from chronocas.annotators.syntax.tagger import PosTagger
from chronocas.annotators.text.sections import Sectionizer
from chronocas.annotators.text.sentences import SentenceSplitter
from chronocas.annotators.text.tokens import Tokenizer
from chronocas.annotators.times import features as time_features
from chronocas.annotators.times.attributes import TimeKind, TimeMod
from chronocas.annotators.times.candidates import TimeRules
from chronocas.annotators.times.normalizer import TimeNormalizer
from chronocas.annotators.times.tagger import TimeTagger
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
        "lexicon": Lexicon,
        "brown-clusters": BrownClusters,
        "parser": Parser,
        "dependencies": Dependencies,
        "event-tagger": EventTagger,
        "status-cues": StatusCues,
        "event-category": attributes.Category,
        "event-polarity": attributes.Polarity,
        "event-modality": attributes.Modality,
        "event-experiencer": attributes.Experiencer,
        "event-doc-time-rel": attributes.DocTimeRel,
        "event-encounter": attributes.Encounter,
        "event-contextual-modality": attributes.ContextualModality,
        "event-thyme-type": attributes.ThymeType,
        "time-rules": TimeRules,
        "time-tagger": TimeTagger,
        "time-kind": TimeKind,
        "time-mod": TimeMod,
        "time-normalizer": TimeNormalizer,
        "container-linker": linkers.ContainerLinker,
        "leading-date-linker": linkers.LeadingDateLinker,
        "event-linker": linkers.EventLinker,
        "kernel-linker": KernelLinker,
        "closest-linker": ClosestLinker,
        "narrative-linker": NarrativeLinker,
        "container-closure": ContainerClosure,
        "event-dater": EventDater,
        "link-ranker": discourse.LinkRanker,
        "link-types": discourse.LinkTypes,
        "section-time-linker": section_time.SectionTimeLinker,
    }


@hookimpl
def chronocas_features() -> list[FeatureFunction]:
    return features_in(
        word_features,
        token_features,
        span_features,
        neighbour_features,
        fitted,
        mention_features,
        section_time,
        syntax_features,
        lexicon_features,
        cluster_features,
        event_features,
        story_features,
        time_features,
        link_features,
        heads,
        views,
    )
