"""INCEpTION's external recommender protocol: its document comes back with suggestions added, in its own types."""

from bisect import bisect_right
from collections.abc import Iterator

from cassis import Cas, TypeSystem
from cassis.typesystem import Type

from chronocas.api import Engine
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.inception.profile import KINDS
from chronocas.engine.formats.xmi.loading import as_bytes, load_xmi
from chronocas.engine.formats.xmi.offsets import Offsets
from chronocas.engine.formats.xmi.reading import from_xmi
from chronocas.engine.formats.xmi.schema import ANNOTATION, is_string
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.types import with_type_xml
from chronocas.engine.pipeline import check_length
from chronocas.server.bodies import PredictBody, Wanted
from chronocas.server.findings import Finder, Finding
from chronocas.typesystem.access import Annotation, add, offsets, select
from chronocas.typesystem.names import LINK, SENTENCE

PREDICTED = "inception_internal_predicted"
_ENDS = ("Governor", "Dependent")
_NO_TYPES = TypeSystem()
_OF_SPAN = "The chance that the span is exactly right. It says nothing of the label."
_OF_LINK = "The linker's confidence in this relation, if both ends are right."


def predict(engine: Engine, request: PredictBody, finder: Finder) -> str:
    wanted = request.metadata
    their_types = with_type_xml(as_bytes(request.type_system), _NO_TYPES, "typeSystem")
    layer = _layer(their_types, wanted, finder)
    theirs = load_xmi(request.document.xmi, their_types, "the document")
    check_length(theirs.sofa_string or "")
    ours = from_xmi(request.document.xmi, engine.typesystem, request.type_system, "the document")
    findings = finder.findings(engine, ours)

    is_link = finder.type_name == LINK
    placed = list(_with_ends(findings, theirs, ours, layer)) if is_link else [(found, {}) for found in findings]
    limits = _Limits(theirs, wanted)
    for found, ends in placed:
        if limits.allow([*ends.values()] or [found.annotation]):
            scoring = {"score": found.score, "score_explanation": _OF_LINK if is_link else _OF_SPAN}
            optional = {f"{wanted.feature}_{name}": value for name, value in scoring.items() if found.score is not None}
            declared = {name: value for name, value in optional.items() if layer.get_feature(name)}
            features = {PREDICTED: True, wanted.feature: found.label, **declared, **ends}
            add(theirs, layer.name, *offsets(found.annotation), **features)
    return serialize(theirs)


def _layer(types: TypeSystem, wanted: Wanted, finder: Finder) -> Type:
    if not types.contains_type(wanted.layer, match_exactly=True) or not types.subsumes(ANNOTATION, wanted.layer):
        raise _wrong_layer("is not a span or a relation in typeSystem. Choose one that is")
    layer = types.get_type(wanted.layer)
    feature = layer.get_feature(wanted.feature)
    if feature is None or not is_string(feature.rangeType):
        raise _wrong_layer("has no String feature of that name. Choose one that it has")
    if not layer.get_feature(PREDICTED):
        raise _wrong_layer(f"lacks {PREDICTED}, which marks a suggestion. Declare it as a Boolean")
    if all(map(layer.get_feature, _ENDS)) != (finder.type_name == LINK):
        raise _wrong_layer("does not fit the URL's type. A relation takes TemporalLink, and a span any other")
    return layer


def _wrong_layer(problem: str) -> ChronocasError:
    return ChronocasError("wrong-layer", f"The layer in metadata {problem}.")


def _with_ends(
    links: list[Finding], theirs: Cas, ours: Cas, layer: Type
) -> Iterator[tuple[Finding, dict[str, Annotation]]]:
    """The links whose ends both exist: as an event or a time, or as a span of the project's own with those offsets."""
    kinds = {mention.xmiID: name for name in KINDS for mention in ours.select(name)}
    spans = {
        (kinds.get(span.xmiID), *offsets(span)): span
        for span in select(theirs, layer.get_feature("Governor").rangeType.name)
        if span.xmiID in kinds or _is_own_span(span.type)
    }

    def existing(end: Annotation) -> Annotation:
        return spans.get((end.type.name, *offsets(end)), spans.get((None, *offsets(end))))

    for link in links:
        ends = {role: existing(link.annotation[role]) for role in _ENDS}
        if all(end is not None for end in ends.values()):
            yield link, ends


def _is_own_span(declared: Type) -> bool:
    built_in = declared.name.startswith(("uima.", "de.tudarmstadt.", "chronocas."))
    return not built_in and not declared.get_feature("Governor")


class _Limits:
    """A suggestion must touch the range that is asked for, and may have to stay within one sentence."""

    def __init__(self, document: Cas, wanted: Wanted) -> None:
        self._range = wanted.range
        self._units = Offsets(document.sofa_string)
        confined = not wanted.cross_sentence and document.typesystem.contains_type(SENTENCE)
        self._starts = [sentence.begin for sentence in select(document, SENTENCE)] if confined else []

    def allow(self, spans: list[Annotation]) -> bool:
        begin, end = min(span.begin for span in spans), max(span.end for span in spans)
        if bisect_right(self._starts, begin) != bisect_right(self._starts, end - 1):
            return False
        asked = self._range
        return asked is None or (self._units.to_units(begin) < asked.end and self._units.to_units(end) > asked.begin)
