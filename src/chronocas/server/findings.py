"""What a pipeline finds in a document from INCEpTION, with scores. Nothing that is asked for is taken from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from cassis import Cas

from chronocas.annotators.learning.tagger import SpanTagger
from chronocas.api import Engine
from chronocas.engine.conversion import to_cas, to_note
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.formats.inception.profile import ENTITY, KINDS, our_types
from chronocas.engine.formats.inception.translation import entity_features
from chronocas.typesystem.access import Annotation, select
from chronocas.typesystem.names import DEPENDENCY, LINK


@dataclass(frozen=True)
class Finding:
    annotation: Annotation
    label: str
    score: float | None


@dataclass(frozen=True)
class Finder:
    """Finds the values of one feature of one of the pipeline's types."""

    type_name: str
    feature: str

    @classmethod
    def named(cls, engine: Engine, type_name: str, feature: str) -> "Finder":
        """The type's name may lack its package."""
        provided = {name for step in engine.pipeline.plan.steps for name in step.provided_types} - {DEPENDENCY}
        by_short_name = {name.rpartition(".")[2]: name for name in sorted(provided | {ENTITY})}
        full_name = by_short_name.get(type_name, type_name)
        if full_name not in provided | {ENTITY}:
            remedy = f"End the recommender's URL in /layers/TYPE/FEATURE, with one of {', '.join(by_short_name)}."
            raise ChronocasError("unknown-layer", f"The pipeline finds nothing of this layer's name. {remedy}")
        if full_name == ENTITY:
            known = list(our_types()[ENTITY].features)
        else:
            features = engine.typesystem.get_type(full_name).all_features
            known = [each.name for each in features if engine.typesystem.is_primitive(each.rangeType)]
        if feature not in known:
            raise ChronocasError("unknown-feature", f"{full_name} has no such feature. {suggest(feature, known)}")
        return cls(full_name, feature)

    def findings(self, engine: Engine, document: Cas) -> list[Finding]:
        """A link can only join spans that exist, so for links the document's own events and times are used."""
        note = replace(to_note(document), sections=None, links=None)
        if self.type_name == LINK:
            note.events = [
                replace(event, concepts=[]) for event in note.events or () if event.begin < event.end
            ] or None
            note.times = [time for time in note.times or () if time.begin < time.end] or None
        else:
            note.events = note.times = None
        cas = engine.process(to_cas(note, engine.typesystem))
        found = []
        for annotation, score in self._scored(engine, cas):
            label = self._label(annotation)
            if label is not None:
                found.append(Finding(annotation, str(label), None if score is None else round(score, 3)))
        return found

    def _label(self, annotation: Annotation) -> object:
        return entity_features(annotation).get(self.feature) if self.type_name == ENTITY else annotation[self.feature]

    def _scored(self, engine: Engine, cas: Cas) -> Iterator[tuple[Annotation, float | None]]:
        if self.type_name == LINK:
            yield from ((link, link.confidence) for link in select(cas, LINK))
            return
        document = Document(cas)
        for name in KINDS if self.type_name == ENTITY else [self.type_name]:
            chances = {
                id(span.annotation): chance
                for _, annotator in engine.pipeline.annotators
                if isinstance(annotator, SpanTagger) and annotator.span_type == name
                for span, chance in annotator.chances(document, document.spans(name)).items()
            }
            yield from ((annotation, chances.get(id(annotation))) for annotation in select(cas, name))
