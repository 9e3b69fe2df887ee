"""Type systems: following their imports, which cassis ignores, and merging them by UIMA's rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from cassis import TypeSystem

from chronocas.engine.descriptor.elements import Node
from chronocas.engine.descriptor.model import TypeDescription, TypeFeature
from chronocas.engine.errors import ChronocasError, suggest


def read_type_file(path: Path) -> list[TypeDescription]:
    return list(read_types(Node.of_file(path).expect("typeSystemDescription")))


def read_types(node: Node, seen: set[Path] | None = None) -> Iterator[TypeDescription]:
    """The types of a <typeSystemDescription> and of all that it imports. Type systems may import each other."""
    seen = {node.path.resolve()} if seen is None else seen
    for path in (imported.import_path() for imported in node.children("imports", "import")):
        if path.resolve() not in seen:
            seen.add(path.resolve())
            root, own_types = _type_file(path, path.stat().st_mtime_ns)
            yield from read_types(root, seen) if root.all("imports/import") else own_types
    yield from _own_types(node)


@lru_cache(32)
def _type_file(path: Path, _modified: int) -> tuple[Node, list[TypeDescription]]:
    """Nearly every primitive imports the same file, so it is read once."""
    root = Node.of_file(path).expect("typeSystemDescription")
    return root, _own_types(root)


def _own_types(node: Node) -> list[TypeDescription]:
    return [
        TypeDescription(
            described.one("name").content,
            described.one("supertypeName").content,
            described.text("description") or None,
            {feature.one("name").content: _feature(feature) for feature in described.all("features/*")},
            described.place,
        )
        for described in node.children("types", "typeDescription")
    ]


def _feature(node: Node) -> TypeFeature:
    shared = node.flag("multipleReferencesAllowed") or None
    element_type = node.text("elementType") or None
    return TypeFeature(node.one("rangeTypeName").content, element_type, shared, node.text("description") or None)


def merge_types(descriptions: Iterable[TypeDescription]) -> TypeSystem:
    """Features unite, their ranges must agree, and of two supertypes one must subsume the other."""
    by_name: dict[str, list[TypeDescription]] = defaultdict(list)
    for described in {id(described): described for described in descriptions}.values():
        _check_names(described)
        by_name[described.name].append(described)
    typesystem = TypeSystem()
    supertypes = {name: [described.supertype for described in group] for name, group in by_name.items()}
    try:
        order = [name for name in TopologicalSorter(supertypes).static_order() if name in by_name]
    except CycleError as cycle:
        name = cycle.args[1][0]
        raise by_name[name][0].place.error("type-clash", f"makes {name} its own supertype. Change one.") from None
    for name in order:
        if not typesystem.contains_type(name, match_exactly=True):
            typesystem.create_type(name, _narrowest_supertype(by_name[name], typesystem), by_name[name][0].description)
    for name in order:
        for described in by_name[name]:
            _add_features(described, typesystem)
    return typesystem


def _check_names(described: TypeDescription) -> None:
    """The names become Python attributes and XML tags, and a type system can come from a stranger."""
    if not all(name.isidentifier() for name in (*described.name.split("."), *described.features)):
        remedy = "Use letters, digits and underscores, with dots between the parts of a type's name."
        raise described.place.error("bad-type", f"gives a type or a feature a name that UIMA forbids. {remedy}")


def _narrowest_supertype(group: list[TypeDescription], typesystem: TypeSystem) -> str:
    narrowest = group[0]
    for described in group:
        _require_type(described.supertype, described, typesystem)
        if typesystem.subsumes(narrowest.supertype, described.supertype):
            narrowest = described
        elif not typesystem.subsumes(described.supertype, narrowest.supertype):
            raise _clash(
                described, f"the supertype {described.supertype}", f"{narrowest.supertype} in {narrowest.place}"
            )
    return narrowest.supertype


def _add_features(described: TypeDescription, typesystem: TypeSystem) -> None:
    owner = typesystem.get_type(described.name)
    for name, feature in described.features.items():
        for used in filter(None, (feature.range, feature.element_type)):
            _require_type(used, described, typesystem)
        # cassis stores the reserved names "type" and "self" with an underscore.
        existing = owner.get_feature(f"{name}_" if name in ("type", "self") else name)
        if existing is None:
            typesystem.create_feature(
                owner, name, feature.range, feature.element_type, feature.description, feature.multiple_references
            )
        elif existing.rangeType.name != feature.range:
            raise _clash(described, f'a feature "{name}" of {feature.range}', f"{existing.rangeType.name} elsewhere")


def _require_type(name: str, user: TypeDescription, typesystem: TypeSystem) -> None:
    if not typesystem.contains_type(name, match_exactly=True):
        known = [known.name for known in typesystem.get_types(built_in=True)]
        raise user.place.error("unknown-type", f'uses the type "{name}", which is not declared. {suggest(name, known)}')


def _clash(described: TypeDescription, given: str, other: str) -> ChronocasError:
    return described.place.error("type-clash", f"gives {described.name} {given}, but it is {other}. Make them agree.")
