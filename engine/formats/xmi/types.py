"""The type systems of XMI files: adding theirs to ours, and one for a whole folder."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from cassis import TypeSystem
from cassis.typesystem import Feature, is_predefined
from lxml import etree
from lxml.builder import ElementMaker  # type: ignore[import-not-found]

from chronocas.engine.descriptor.elements import Node
from chronocas.engine.descriptor.model import NAMESPACE, Place, TypeDescription, TypeFeature
from chronocas.engine.descriptor.types import merge_types, read_type_file, read_types
from chronocas.engine.formats.xmi import schema
from chronocas.engine.xml import parse_xml

TYPES_FILE = "TypeSystem.xml"

_IN_MEMORY = Place(Path("the note's type system"), 1)


def with_types_beside(path: Path, typesystem: TypeSystem) -> TypeSystem:
    """Ours, and those of the type system file in the folder of `path`. DKPro writes its name in lower case."""
    for file in (path.with_name(TYPES_FILE), path.with_name(TYPES_FILE.lower())):
        if file.is_file():
            return with_type_file(file, typesystem)
    return typesystem


def with_type_file(path: Path, typesystem: TypeSystem) -> TypeSystem:
    status = path.stat()
    return _with_type_file(path.absolute(), (status.st_mtime_ns, status.st_size), typesystem)


@lru_cache(16)
def _with_type_file(path: Path, _version: tuple[int, int], typesystem: TypeSystem) -> TypeSystem:
    return extend(typesystem, read_type_file(path))


@lru_cache(16)
def with_type_xml(xml: bytes, typesystem: TypeSystem, name: str = TYPES_FILE) -> TypeSystem:
    """For a type system from an archive or a request. Its imports are ignored: they would read this machine's files."""
    root = parse_xml(xml, name)
    etree.strip_elements(root, "{*}imports")
    return extend(typesystem, read_types(Node(root, Path(name)).expect("typeSystemDescription")))


def extend(ours: TypeSystem, theirs: Iterable[TypeDescription]) -> TypeSystem:
    """Ours and theirs, or `ours` itself if theirs add nothing. Where both declare a feature, ours holds."""
    added = []
    for described in theirs:
        if not ours.contains_type(described.name, match_exactly=True):
            added.append(described)
        elif not is_predefined(described.name):
            known = ours.get_type(described.name)
            names = {schema.xml_name(feature.name) for feature in known.all_features}
            new = {name: feature for name, feature in described.features.items() if name not in names}
            if new or not ours.contains_type(described.supertype) or not ours.subsumes(described.supertype, known):
                added.append(replace(described, features=new))
    content = tuple((described.name, described.supertype, *described.features.items()) for described in added)
    return _extended(ours, _Addition(content, added)) if added else ours


@dataclass(frozen=True)
class _Addition:
    """Building a type system takes longer than annotating a note, so equal ones are built once."""

    content: tuple[object, ...]
    descriptions: list[TypeDescription] = field(compare=False)


@lru_cache(32)
def _extended(ours: TypeSystem, addition: _Addition) -> TypeSystem:
    return build([*describe(ours), *addition.descriptions])


def build(descriptions: Iterable[TypeDescription]) -> TypeSystem:
    renamed = [
        replace(described, features={schema.declared_name(n): feature for n, feature in described.features.items()})
        for described in descriptions
    ]
    with warnings.catch_warnings(action="ignore"):  # cassis warns of each feature that it renames.
        return merge_types(renamed)


def describe(typesystem: TypeSystem) -> list[TypeDescription]:
    """cassis forgets a String subtype's allowed values, without which Java refuses any. So it becomes String."""
    return [
        TypeDescription(
            declared.name,
            declared.supertype.name,
            declared.description,
            {schema.xml_name(feature.name): _described(feature) for feature in declared.features},
            _IN_MEMORY,
        )
        for declared in typesystem.get_types()
        if not schema.is_string(declared)
    ]


def _described(feature: Feature) -> TypeFeature:
    range_name = schema.STRING if schema.is_string(feature.rangeType) else feature.rangeType.name
    element = feature.elementType
    element_name = element.name if element and not schema.is_string(element) else None
    return TypeFeature(range_name, element_name, feature.multipleReferencesAllowed or None, feature.description)


def covering(descriptions: list[TypeDescription]) -> TypeSystem:
    """A type system under which the files of all these load. Ranges that disagree give way to one that fits both."""
    supertypes = defaultdict(set)
    declared = defaultdict(list)
    for described in descriptions:
        supertypes[described.name].add(described.supertype)
        for name, feature in described.features.items():
            declared[described.name, name].append(feature)

    def lineage(name: str, below: tuple[str, ...] = ()) -> Iterator[str]:
        for supertype in sorted(supertypes[name].difference(below)):
            yield from lineage(supertype, (*below, name))
        yield name

    # A feature belongs to the highest type that declares it.
    owners = {(t, name): next(above for above in lineage(t) if (above, name) in declared) for t, name in declared}
    versions: dict[tuple[str, str], list[TypeFeature]] = defaultdict(list)
    for (type_name, name), owner in owners.items():
        versions[owner, name] += declared[type_name, name]
    return build(
        replace(d, features={n: _widest(versions[d.name, n]) for n in d.features if owners[d.name, n] == d.name})
        for d in descriptions
    )


def _widest(versions: list[TypeFeature]) -> TypeFeature:
    forms = {(version.range, bool(version.multiple_references)) for version in versions}
    if len(forms) == 1:
        return versions[0] if len(set(versions)) == 1 else replace(versions[0], element_type=None)
    if (schema.STRING_ARRAY, False) in forms or ("uima.cas.StringList", False) in forms:
        return TypeFeature(schema.STRING_ARRAY, None, None, None)
    # Any attribute can be read as a string, and any reference as an array of one.
    arrays = {schema.FS_ARRAY, "uima.cas.FSList"}
    others = {name for name, shared in forms if shared or name not in arrays}
    if any(name.startswith("uima.cas.") and name not in (schema.TOP, schema.ANNOTATION_BASE) for name in others):
        return TypeFeature(schema.STRING, None, None, None)
    return TypeFeature(schema.TOP if len(others) == len(forms) else schema.FS_ARRAY, None, None, None)


def types_xml(descriptions: Iterable[TypeDescription]) -> bytes:
    """One flat file, as INCEpTION wants it. cassis's own writer leaves out features added to DocumentAnnotation."""
    make = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})

    def parts(**values: str | None) -> list[etree._Element]:
        return [make(tag, value) for tag, value in values.items() if value]

    def feature_xml(name: str, feature: TypeFeature) -> object:
        return make.featureDescription(
            *parts(name=name, description=feature.description, rangeTypeName=feature.range),
            *parts(elementType=feature.element_type),
            *parts(multipleReferencesAllowed="true" if feature.multiple_references else None),
        )

    types = [
        make.typeDescription(
            *parts(name=described.name, description=described.description, supertypeName=described.supertype),
            make.features(*(feature_xml(*feature) for feature in sorted(described.features.items()))),
        )
        for described in sorted(descriptions, key=lambda described: described.name)
    ]
    root = make.typeSystemDescription(make.types(*types))
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
