"""Our events and times in the merged profile, in which each xmiID is unchanged."""

from cassis import Cas

from chronocas.engine.formats.inception.profile import KINDS, merge_entities, our_types
from chronocas.engine.formats.xmi.writing import to_xmi
from chronocas.engine.xml import Element, parse_xml
from chronocas.typesystem.access import Annotation
from chronocas.typesystem.names import EVENT, TIMEX


def merged_xml(cas: Cas) -> Element:
    root = parse_xml(to_xmi(cas).encode())
    merge_entities(root)
    return root


def entity_features(mention: Annotation) -> dict[str, object]:
    """The features that an event or a time has as a TemporalEntity."""
    name = TIMEX if mention.type.typesystem.subsumes(TIMEX, mention.type) else EVENT
    return {"kind": KINDS[name]} | {feature: getattr(mention, feature) for feature in our_types()[name].features}
