"""What an Anafora file says, in its own terms. The reader, the writer and the scorer share this."""

from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from chronocas.engine.errors import ChronocasError
from chronocas.engine.xml import Element, parse_xml

_PARENTS = {"entity": "TemporalEntities", "relation": "TemporalRelations"}


@dataclass(frozen=True)
class Item:
    """An entity, or a relation, which has no spans. A property's value may be another item's id."""

    id: str
    type: str
    spans: tuple[tuple[int, ...], ...] | None
    properties: dict[str, str | None] = field(default_factory=dict)


def read_items(path: Path) -> list[Item]:
    items: dict[str, Item] = {}
    for element in parse_xml(path).iterfind("annotations/*"):
        try:
            item = _item(element)
            if items.setdefault(item.id, item) is not item:
                raise ValueError
        except ValueError:
            problem = f'{path} line {element.sourceline} repeats an id, or has a span that is not "begin,end"'
            raise ChronocasError("bad-anafora", f"{problem}. Repair it.") from None
    return list(items.values())


def _item(element: Element) -> Item:
    parts = [part.split(",") for part in element.findtext("span", "").split(";") if part.strip()]
    spans = tuple((int(begin), int(end)) for begin, end in parts) if element.tag == "entity" else None
    properties = {str(child.tag): child.text for child in element.iterfind("properties/*")}
    return Item(element.findtext("id", ""), element.findtext("type", ""), spans, properties)


def items_xml(items: list[Item]) -> bytes:
    root = etree.Element("data")
    etree.SubElement(etree.SubElement(root, "info"), "progress").text = "completed"
    etree.SubElement(root, "schema", path="./", protocol="file").text = "temporal.schema.xml"
    annotations = etree.SubElement(root, "annotations")
    for item in items:
        tag = "relation" if item.spans is None else "entity"
        element = etree.SubElement(annotations, tag)
        span = ";".join(f"{begin},{end}" for begin, end in item.spans or ())
        for name, text in {"id": item.id, "span": span, "type": item.type, "parentsType": _PARENTS[tag]}.items():
            if text:
                etree.SubElement(element, name).text = text
        properties = etree.SubElement(element, "properties")
        for name, value in item.properties.items():
            etree.SubElement(properties, name).text = value
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)
