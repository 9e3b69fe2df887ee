"""XMI as a CAS, exactly as it is written.

cassis's own loader misplaces unindexed annotations after an emoji, lets bad offsets through, fails on empty array
slots and on subtypes of String, drops what nothing refers to, and quotes the file in its errors.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from cassis import Cas, TypeSystem
from cassis.cas import IdGenerator
from cassis.typesystem import Feature, Type, is_annotation, is_annotation_base

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.offsets import Offsets
from chronocas.engine.formats.xmi.schema import ID, INITIAL_VIEW, NULL, SOFA, VIEW, Shape, layout, type_name, xml_name
from chronocas.engine.xml import Element
from chronocas.typesystem.access import Annotation, default_typesystem

_NUMBER = re.compile("0|[1-9][0-9]{0,9}")
_PRIMITIVES: dict[str, Callable[[str], Any]] = {
    "String": str,
    "Boolean": lambda written: {"true": True, "false": False}[written.lower()],
    **dict.fromkeys(("Float", "Double"), lambda written: float(written) if written else None),
    **dict.fromkeys(("Integer", "Long", "Short", "Byte"), int),
}


def parse(root: Element, typesystem: TypeSystem, name: str) -> Cas:
    """The type system must declare every type and feature in the file. `name` is for messages."""
    return _Parser(typesystem, name).cas(by_type(root))


def by_type(root: Element) -> dict[str, list[Element]]:
    by_tag = defaultdict(list)
    for element in root:
        by_tag[element.tag].append(element)
    return {type_name(tag): elements for tag, elements in by_tag.items()}


def unindexed(cas: Cas) -> list[Annotation]:
    """What the file held outside its views. It is kept, since without a type system a reference can go unnoticed."""
    return getattr(cas.views[0], "unindexed", [])


class _Parser:
    def __init__(self, typesystem: TypeSystem, name: str) -> None:
        self._typesystem = typesystem
        self._name = name
        self._cas = Cas(typesystem)
        self._by_id: dict[str, Annotation] = {"0": None}
        self._offsets: dict[int, Offsets | None] = {}  # By the id of the sofa.

    def cas(self, elements: dict[str, list[Element]]) -> Cas:
        elements.pop(NULL, None)
        sofas, views = elements.pop(SOFA, []), elements.pop(VIEW, [])
        for element in sofas:
            self._add_sofa(element)
        self._offsets = {s.xmiID: None if s.sofaString is None else Offsets(s.sofaString) for s in self._cas.sofas}
        groups = {self._typesystem.get_type(name, match_exactly=True): group for name, group in elements.items()}
        made = {owner: [self._register(element, owner()) for element in group] for owner, group in groups.items()}
        for owner, group in groups.items():
            self._fill(owner, group, made[owner])
        for element in sofas:
            self._by_id[element.get(ID, "")].sofaArray = self._by_id.get(element.get("sofaArray", "0"))
        indexed = {id(member) for element in views for member in self._index(element)}
        self._cas.views[0].unindexed = [s for group in made.values() for s in group if id(s) not in indexed]
        self._cas._xmi_id_generator = IdGenerator(max(self._cas.get_sofa().xmiID, *map(int, self._by_id)) + 1)
        self._cas._sofa_num_generator = IdGenerator(max(sofa.sofaNum for sofa in self._cas.sofas) + 1)
        return self._cas

    def _add_sofa(self, element: Element) -> None:
        name, number = element.get("sofaID", INITIAL_VIEW), element.get("sofaNum", "1")
        if not _NUMBER.fullmatch(number) or any(getattr(sofa, "sofaID", None) == name for sofa in self._by_id.values()):
            raise self._error(element, "has a Sofa without a name and a number of its own")
        sofa = (self._cas if name == INITIAL_VIEW else self._cas.create_view(name)).get_sofa()
        self._register(element, sofa)
        sofa.sofaNum, sofa.sofaString = int(number), element.get("sofaString")
        sofa.mimeType, sofa.sofaURI = element.get("mimeType"), element.get("sofaURI")

    def _register(self, element: Element, structure: Annotation) -> Annotation:
        number = element.get(ID, "")
        if not _NUMBER.fullmatch(number) or number in self._by_id:
            raise self._error(element, "needs a number of its own as xmi:id")
        structure.xmiID = int(number)
        self._by_id[number] = structure
        return structure

    def _fill(self, owner: Type, elements: list[Element], structures: list[Annotation]) -> None:
        readers = {xml_name(f.name): (f.name, self._reader(owner, f)) for f in owner.all_features}
        for element, structure in zip(elements, structures, strict=True):
            for name, written in _features(element) if len(element) else element.items():
                if name in readers:
                    feature, read = readers[name]
                    try:
                        setattr(structure, feature, read(written))
                    except (KeyError, ValueError, TypeError, AttributeError):
                        problem = f'has a "{name}" that refers to nothing, or is not what {owner.name} declares'
                        raise self._error(element, problem) from None
        if is_annotation_base(structures[0]):
            self._place(elements, structures)

    def _reader(self, owner: Type, feature: Feature) -> Callable[[Any], Any]:
        shape, item = layout(owner, feature)
        if shape is not Shape.SINGLE:
            return partial(self._collection, shape, item, _PRIMITIVES.get(item, self._by_id.__getitem__))
        if item == "FS":
            # Annotators rely on the ranges of our own features. Those of other types are not ours to enforce.
            return partial(self._reference, feature.rangeType) if _is_ours(feature) else self._by_id.__getitem__
        return _one_string if item == "String" else _PRIMITIVES[item]

    def _reference(self, expected: Type, number: str) -> Annotation:
        target = self._by_id[number]
        if target is not None and target.type is not expected and not expected.subsumes(target.type):
            raise TypeError
        return target

    def _collection(self, shape: Shape, item: str, read: Callable[[str], Any], written: str | list[str]) -> Any:
        if isinstance(written, list):
            items = list(map(read, written))
        else:
            items = list(bytes.fromhex(written) if item == "Byte" else map(read, written.split()))
        if shape is Shape.ELEMENTS:
            return items
        if shape is Shape.ARRAY:
            return self._typesystem.get_type(f"uima.cas.{item}Array")(elements=items)
        linked = self._typesystem.get_type(f"uima.cas.Empty{item}List")()
        for head in reversed(items):
            linked = self._typesystem.get_type(f"uima.cas.NonEmpty{item}List")(head=head, tail=linked)
        return linked

    def _place(self, elements: list[Element], structures: list[Annotation]) -> None:
        """Give structures of one type their sofa, and offsets in code points."""
        initial, has_offsets = self._cas.get_sofa(), is_annotation(structures[0])
        for element, structure in zip(elements, structures, strict=True):
            sofa = structure.sofa = structure.sofa or initial
            if has_offsets and (offsets := self._offsets[sofa.xmiID]):
                begin, end, length = structure.begin, structure.end, offsets.length_in_units
                if not 0 <= begin <= end <= length:
                    raise self._error(element, f"spans {begin} to {end}, but must lie within 0 to {length}")
                if offsets.differ:
                    try:
                        structure.begin, structure.end = offsets.from_units(begin), offsets.from_units(end)
                    except ValueError:
                        problem = f"spans {begin} to {end}, which splits a character (XMI counts UTF-16 units)"
                        raise self._error(element, problem) from None

    def _index(self, element: Element) -> list[Annotation]:
        try:
            sofa = self._by_id[element.get("sofa", str(self._cas.get_sofa().xmiID))]
            view = next(view for view in self._cas.views if view.sofa is sofa)
            members = [self._by_id[number] for number in dict.fromkeys(element.get("members", "").split())]
        except (KeyError, StopIteration):
            raise self._error(element, "has a view whose sofa, or one of whose members, is missing") from None
        groups = defaultdict(list)
        for member in filter(None, members):
            groups[member.type.name].append(member)
        if SOFA in groups or any(member.sofa is not sofa for member in members if is_annotation(member)):
            raise self._error(element, "has a view with a member that does not belong in it")
        for name, group in groups.items():
            view.type_index[name].update(group)
        return members

    def _error(self, element: Element, problem: str) -> ChronocasError:
        # Java UIMA writes a whole file on one line, so the id says more than the line.
        number = element.get(ID, "")
        place = f"line {element.sourceline}" + (f", xmi:id {number[:10]}," if number.isdecimal() else "")
        return ChronocasError("broken-xmi", f"{self._name} {place} {problem}. Repair the file, or export it again.")


def _is_ours(feature: Feature) -> bool:
    ours, owner = default_typesystem(), feature.domainType.name
    return ours.contains_type(owner, match_exactly=True) and ours.get_type(owner).get_feature(feature.name) is not None


def _features(element: Element) -> list[tuple[Any, Any]]:
    """The attributes, and then each run of child elements as a list."""
    children = defaultdict(list)
    for child in element:
        children[child.tag].append(child.get("href", "").removeprefix("#") or child.text or "")
    return [*element.items(), *children.items()]


def _one_string(written: str | list[str]) -> str:
    if isinstance(written, list):
        (written,) = written
    return written
