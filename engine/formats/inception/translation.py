"""Between a CAS of ours and one in the merged profile. Both ways give a copy in which each xmiID is unchanged."""

from cassis import Cas, TypeSystem

from chronocas.engine.formats.inception.profile import KINDS, merge_entities, our_types, with_entity_type
from chronocas.engine.formats.xmi.loading import load_xmi
from chronocas.engine.formats.xmi.reading import from_xmi
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.types import describe, extend
from chronocas.engine.formats.xmi.writing import to_xmi
from chronocas.engine.xml import Element, parse_xml
from chronocas.typesystem.access import Annotation
from chronocas.typesystem.names import EVENT, TIMEX


def to_merged(cas: Cas) -> Cas:
    return load_xmi(merged_xml(cas), with_entity_type(cas.typesystem))


def to_native(cas: Cas, typesystem: TypeSystem) -> Cas:
    """A note with at least the types of `typesystem`, from a CAS in either profile."""
    return from_xmi(serialize(cas), extend(typesystem, describe(cas.typesystem)))


def merged_xml(cas: Cas) -> Element:
    root = parse_xml(to_xmi(cas).encode())
    merge_entities(root)
    return root


def entity_features(mention: Annotation) -> dict[str, object]:
    """The features that an event or a time has as a TemporalEntity."""
    name = TIMEX if mention.type.typesystem.subsumes(TIMEX, mention.type) else EVENT
    return {"kind": KINDS[name]} | {feature: getattr(mention, feature) for feature in our_types()[name].features}
