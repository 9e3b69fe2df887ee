"""XMI as a CAS with nothing added or translated, and by that route a CAS with more types."""

import re

from cassis import Cas, TypeSystem

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.inference import with_inferred_types
from chronocas.engine.formats.xmi.parser import parse
from chronocas.engine.formats.xmi.schema import XMI
from chronocas.engine.formats.xmi.serializer import serialize
from chronocas.engine.formats.xmi.types import describe, extend
from chronocas.engine.xml import Element, parse_xml


def load_xmi(xmi: str | bytes | Element, typesystem: TypeSystem, name: str = "the XMI") -> Cas:
    """The CAS just as it is written. Types that are not declared are inferred. `name` is for messages."""
    root = parse_xml(as_bytes(xmi), name) if isinstance(xmi, str | bytes) else xmi
    if root.tag != f"{{{XMI}}}XMI":
        raise ChronocasError("not-xmi", f"{name} is XML, but not XMI. Export it as UIMA CAS XMI.")
    return parse(root, with_inferred_types(root, typesystem, name), name)


def add_types(cas: Cas, typesystem: TypeSystem) -> None:
    """Give a CAS the types and features that it lacks, in a new type system, as others may share the one it has."""
    if cas.typesystem is typesystem or extend(cas.typesystem, describe(typesystem)) is cas.typesystem:
        return
    wider = extend(typesystem, describe(cas.typesystem))
    used = {id(structure.type): structure.type for view in cas.views for structure in view.get_all_fs()}
    if all(len(wider.get_type(each.name).all_features) == len(each.all_features) for each in used.values()):
        cas._typesystem = wider
    else:  # A structure's class has fixed slots, so one whose type gains a feature must be made again.
        vars(cas).update(vars(copy_of(cas, wider)))


def copy_of(cas: Cas, typesystem: TypeSystem) -> Cas:
    copy = load_xmi(serialize(cas), typesystem, "the CAS")
    for sofa in cas.sofas:
        if (view := copy.get_view(sofa.sofaID)).sofa_string != sofa.sofaString:  # XML cannot carry every character.
            view.sofa_string = sofa.sofaString
    return copy.get_view(cas.get_sofa().sofaID)


def as_bytes(xml: str | bytes) -> bytes:
    """Text is already decoded, whatever its declaration says."""
    return re.sub(r"^\ufeff?\s*<\?xml[^>]*>", "", xml).encode(errors="replace") if isinstance(xml, str) else xml
