"""A CAS as XMI, in linear time. cassis's own writer is quadratic, and slower than the whole pipeline.

The work is done a column at a time: one feature of all the structures of one type.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import repeat
from operator import attrgetter, is_
from typing import Any

from cassis import Cas
from cassis.typesystem import Feature, Type, is_annotation, is_non_empty_list_fs

from chronocas.engine.conversion import NOT_XML
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.offsets import Offsets
from chronocas.engine.formats.xmi.parser import unindexed
from chronocas.engine.formats.xmi.schema import SOFA, XMI, Shape, layout, namespace_of, xml_name
from chronocas.typesystem.access import Annotation

# A parser would turn a bare tab or line break in an attribute into a space.
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_UNSAFE = re.compile(f"[{''.join(_ESCAPES)}]|{NOT_XML.pattern}")
_FIRST = ("begin", "end", "sofa")
_JAVA_NUMBERS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def serialize(cas: Cas) -> str:
    """Every view, and everything that they refer to, exactly as it is. Structures keep their ids."""
    return _Serializer(cas).document()


def _escaped(value: object) -> str:
    return _UNSAFE.sub(lambda unsafe: _ESCAPES.get(unsafe[0], "\ufffd"), str(value))


def _real(value: float) -> str:
    written = repr(float(value))
    return _JAVA_NUMBERS.get(written, written)


_PRIMITIVES: dict[str, Callable[[Any], str]] = {
    "String": _escaped,
    "Boolean": lambda value: "true" if value else "false",
    **dict.fromkeys(("Float", "Double"), _real),
    **dict.fromkeys(("Integer", "Long", "Short", "Byte"), lambda value: str(int(value))),
}


class _Serializer:
    def __init__(self, cas: Cas) -> None:
        self._cas = cas
        self._offsets = {sofa.xmiID: Offsets(sofa.sofaString or "") for sofa in cas.sofas}
        self._has_wide_text = any(offsets.differ for offsets in self._offsets.values())
        self._prefixes = {namespace_of(SOFA): "cas"}
        self._seen: dict[int, Annotation] = {sofa.xmiID: sofa for sofa in cas.sofas}
        self._waiting: dict[str, list[Annotation]] = defaultdict(list)

    def document(self) -> str:
        views = []
        for view in self._cas.views:
            members = sorted(set(map(self._id, view.get_all_fs())))
            views.append(f'<cas:View sofa="{view.sofa.xmiID}" members="{" ".join(map(str, members))}"/>\n')
        for structure in unindexed(self._cas):
            self._id(structure)
        self._waiting[SOFA] = self._cas.sofas
        body: list[str] = []
        while self._waiting:
            body += self._elements(self._waiting.pop(min(self._waiting)))
        namespaces = "".join(f' xmlns:{prefix}="{_escaped(uri)}"' for uri, prefix in self._prefixes.items())
        return (
            f'<?xml version="1.0" encoding="UTF-8"?>\n<xmi:XMI xmlns:xmi="{XMI}"{namespaces} xmi:version="2.0">\n'
            f'<cas:NULL xmi:id="0"/>\n{"".join(body)}{"".join(views)}</xmi:XMI>\n'
        )

    def _id(self, structure: Annotation) -> int:
        """A structure that is met for the first time waits its turn to be written."""
        if structure is None:
            return 0
        number: int = structure.xmiID
        if id(self._seen.get(number)) == id(structure):
            return number
        if number is None:
            number = structure.xmiID = self._cas._get_next_xmi_id()
        if number in self._seen:
            raise ChronocasError("bad-cas", f"Two structures have the id {number}. Add each to one CAS only.")
        self._seen[number] = structure
        self._waiting[structure.type.name].append(structure)
        return number

    def _elements(self, group: list[Annotation]) -> Iterator[str]:
        owner = group[0].type
        tag = self._tag(owner)
        attributes = [[f'<{tag} xmi:id="{structure.xmiID}"' for structure in group]]
        children = []
        for feature in sorted(owner.all_features, key=lambda feature: (feature.name not in _FIRST, feature.name)):
            shape, item = layout(owner, feature)
            name, values = xml_name(feature.name), self._values(group, feature)
            if shape is Shape.SINGLE:
                attributes.append(self._single(name, item, values))
                continue
            rows = [_items(shape, value) for value in values]
            if item == "String":  # Strings may hold spaces, so each is an element.
                children.append(["".join(f"<{name}>{_escaped(s or '')}</{name}>" for s in row or ()) for row in rows])
                rows = [None if row else row for row in rows]
            attributes.append(["" if row is None else f' {name}="{self._joined(item, row)}"' for row in rows])
        ends = [f">{inner}</{tag}>\n" if inner else "/>\n" for inner in map("".join, zip(*children, strict=True))]
        return map("".join, zip(*attributes, ends or ["/>\n"] * len(group), strict=True))

    def _tag(self, owner: Type) -> str:
        uri = namespace_of(owner.name)
        if uri not in self._prefixes:
            package = uri.removesuffix(".ecore").rpartition("/")[2]
            taken = package in self._prefixes.values() or package.lower().startswith(("xml", "xmi"))
            self._prefixes[uri] = f"_{len(self._prefixes)}" if taken else package
        return f"{self._prefixes[uri]}:{owner.short_name}"

    def _values(self, group: list[Annotation], feature: Feature) -> list[Any]:
        values = list(map(attrgetter(feature.name), group))
        if feature.rangeType.name == SOFA and feature.name == "sofa":
            return [sofa or self._cas.get_sofa() for sofa in values]  # Only adding a structure sets its sofa.
        if self._has_wide_text and feature.name in ("begin", "end") and is_annotation(group[0]):
            sofas = [annotation.sofa or self._cas.get_sofa() for annotation in group]
            return [self._offsets[sofa.xmiID].to_units(at) for sofa, at in zip(sofas, values, strict=True)]
        return values

    def _single(self, name: str, item: str, values: list[Any]) -> list[str]:
        if item == "FS":
            if all(map(is_, values, repeat(values[0]))):  # As with the sofa.
                return ["" if values[0] is None else f' {name}="{self._id(values[0])}"'] * len(values)
            return ["" if value is None else f' {name}="{self._id(value)}"' for value in values]
        if item == "Integer":
            return ["" if value is None else f' {name}="{int(value)}"' for value in values]
        write = _PRIMITIVES[item]
        written = {value: "" if value is None else f' {name}="{write(value)}"' for value in set(values)}
        return [written[value] for value in values]

    def _joined(self, item: str, row: list[Any]) -> str:
        if item == "Byte":
            return "".join(f"{byte & 0xFF:02X}" for byte in row)
        return " ".join(map(str, map(self._id, row)) if item == "FS" else map(_PRIMITIVES[item], row))


def _items(shape: Shape, value: Any) -> list[Any] | None:
    if value is None:
        return None
    if shape is not Shape.LIST:
        items: list[Any] | None = value.elements if shape is Shape.ARRAY else value
        return items
    items = []
    while is_non_empty_list_fs(value):
        items.append(value.head)
        value = value.tail
    return items
