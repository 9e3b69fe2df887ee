"""The merged profile, in which events and times are one layer, so that INCEpTION can link them with no setting.

The translation renames elements. Ids stay, and with them every link, and any feature that a user has added.
"""

from functools import cache, lru_cache

from cassis import TypeSystem

from chronocas.engine.descriptor.model import TypeDescription, TypeFeature
from chronocas.engine.formats.xmi.schema import ANNOTATION, STRING, tag_of
from chronocas.engine.formats.xmi.types import describe, extend
from chronocas.engine.xml import Element
from chronocas.typesystem.access import default_typesystem
from chronocas.typesystem.names import EVENT, TIMEX

ENTITY = "chronocas.type.TemporalEntity"
KINDS = {EVENT: "EVENT", TIMEX: "TIMEX"}


@cache
def our_types() -> dict[str, TypeDescription]:
    """The built-in types, and TemporalEntity."""
    types = {described.name: described for described in describe(default_typesystem())}
    features = {"kind": TypeFeature(STRING, None, None, "EVENT or TIMEX.")}
    features |= types[EVENT].features | types[TIMEX].features
    return types | {ENTITY: TypeDescription(ENTITY, ANNOTATION, "An event or a time.", features, types[EVENT].place)}


@lru_cache(16)
def with_entity_type(typesystem: TypeSystem) -> TypeSystem:
    return extend(typesystem, [our_types()[ENTITY]])


def merge_entities(root: Element) -> None:
    for name, kind in KINDS.items():
        for element in list(root.iterchildren(tag_of(name))):
            element.tag = tag_of(ENTITY)
            element.set("kind", kind)


def split_entities(root: Element) -> None:
    """An entity whose kind was left unset is an event, unless it has a time's class or value."""
    for element in list(root.iterchildren(tag_of(ENTITY))):
        kind = element.get("kind")
        is_time = kind == KINDS[TIMEX] if kind else bool(element.get("timexType") or element.get("value"))
        name = TIMEX if is_time else EVENT
        element.tag = tag_of(name)
        for feature in our_types()[ENTITY].features.keys() - our_types()[name].features.keys():
            element.attrib.pop(feature, "")
