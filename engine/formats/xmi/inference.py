"""Declaring the types and features that a file uses and no type system describes.

A wrong guess changes nothing in the file: values are kept as strings, and structures keep their ids.
"""

import re
from collections import defaultdict
from collections.abc import Set
from pathlib import Path

from cassis import TypeSystem
from cassis.typesystem import Type

from chronocas.engine.descriptor.model import Place, TypeDescription, TypeFeature
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi import schema
from chronocas.engine.formats.xmi.parser import by_type
from chronocas.engine.formats.xmi.types import extend
from chronocas.engine.xml import Element
from chronocas.typesystem.names import CHUNK, DEPENDENCY, POS

DKPRO_METADATA = "de.tudarmstadt.ukp.dkpro.core.api.metadata.type.DocumentMetaData"

# DKPro has a subtype for each tag, such as POS_NOUN, in the package of their supertype.
_DKPRO_FAMILIES = {f"{name.rpartition('.')[0]}.": name for name in (POS, CHUNK, DEPENDENCY)}
_NAME = re.compile(r"[^\W\d_]\w*")


def with_inferred_types(root: Element, typesystem: TypeSystem, name: str) -> TypeSystem:
    """A type system that covers the file. It is `typesystem` itself when that does."""
    elements = by_type(root)
    not_structures = [elements.pop(special, []) for special in (schema.NULL, schema.SOFA, schema.VIEW)]
    ids: set[str] = set()
    inferred = []
    for type_name, group in elements.items():
        place = Place(Path(name), group[0].sourceline or 1)  # type: ignore[arg-type]
        used = {key for keys in {tuple(element.keys()) for element in group} for key in map(str, keys)}
        used = {key for key in used if not key.startswith("{")}
        nested = {child.tag for element in group if len(element) for child in element}
        is_known = typesystem.contains_type(type_name, match_exactly=True)
        supertype = typesystem.get_type(type_name).supertype if is_known else _supertype(type_name, used, typesystem)
        known = typesystem.get_type(type_name) if is_known else supertype
        unknown = sorted((used | nested) - {schema.xml_name(feature.name) for feature in known.all_features})
        if is_known and not unknown:
            continue
        if not _can_be_declared(type_name, unknown):
            raise ChronocasError("broken-xmi", f"{place} is not a UIMA structure. Export the file again as XMI.")
        ids = ids or {e.get(schema.ID, "") for e in root} - {e.get(schema.ID, "") for g in not_structures for e in g}
        features = _features(group, unknown, nested, set() if type_name == DKPRO_METADATA else ids)
        inferred.append(TypeDescription(type_name, getattr(supertype, "name", schema.TOP), None, features, place))
    return extend(typesystem, inferred)


def _can_be_declared(type_name: str, features: list[str]) -> bool:
    return (
        not type_name.startswith("uima.cas.")
        and all(_NAME.fullmatch(part) for part in (*type_name.split("."), *features))
        and all(schema.xml_name(feature) == feature for feature in features)
    )


def _supertype(name: str, features: Set[str], typesystem: TypeSystem) -> Type:
    family = next((family for package, family in _DKPRO_FAMILIES.items() if name.startswith(package)), None)
    if family and typesystem.contains_type(family):
        return typesystem.get_type(family)
    if name == DKPRO_METADATA:
        return typesystem.get_type(schema.DOCUMENT_ANNOTATION)
    if "sofa" not in features:
        return typesystem.get_type(schema.TOP)
    return typesystem.get_type(schema.ANNOTATION if "end" in features else schema.ANNOTATION_BASE)


def _features(group: list[Element], names: list[str], nested: Set[str], ids: Set[str]) -> dict[str, TypeFeature]:
    values = defaultdict(set)
    for element in group:
        for name in names:
            if (value := element.get(name)) is not None:
                values[name].add(value)
    ranges = {name: schema.STRING_ARRAY if name in nested else _range(values[name], ids) for name in names}
    return {name: TypeFeature(range_name, None, None, None) for name, range_name in ranges.items()}


def _range(values: Set[str], ids: Set[str]) -> str:
    """A feature holds references if all of its values are the ids of structures."""
    if values <= ids:
        return schema.TOP
    listed = {item for value in values if value for item in value.split(" ")}
    return schema.FS_ARRAY if listed and listed <= ids else schema.STRING
