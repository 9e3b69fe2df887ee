"""Walking a descriptor's XML, with each element's file and line at hand for errors."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from chronocas.engine.descriptor.model import Place
from chronocas.engine.descriptor.paths import by_import_name, resolve_url
from chronocas.engine.errors import suggest
from chronocas.engine.xml import Element, parse_xml

_UNSUPPORTED = {
    "flowController": "Use a <fixedFlow>.",
    "capabilityLanguageFlow": "Use a <fixedFlow>.",
    "sofaMappings": "Only the initial view is used, so remove it.",
    "configurationGroup": "Declare the parameters outside any group.",
    "commonParameters": "Declare the parameters outside any group.",
    "settingsForGroup": "Set the parameters outside any group.",
    "uriSpecifier": "Delegates run in this process, so import a descriptor.",
    "customResourceSpecifier": "Import a descriptor, or use a <fileResourceSpecifier>.",
}


@dataclass(frozen=True)
class Node:
    element: Element
    path: Path
    importers: tuple[Path, ...] = ()

    @classmethod
    def of_file(cls, path: Path, importers: tuple[Path, ...] = ()) -> "Node":
        return cls(parse_xml(path), path, importers)

    @property
    def tag(self) -> str:
        return etree.QName(self.element).localname

    @property
    def place(self) -> Place:
        return Place(self.path, self.element.sourceline or 1)  # type: ignore[arg-type]

    @property
    def content(self) -> str:
        return (self.element.text or "").strip()

    def all(self, route: str) -> list["Node"]:
        steps = "/".join(f"{{*}}{step}" for step in route.split("/"))
        return [Node(found, self.path, self.importers) for found in self.element.iterfind(steps)]

    def one(self, route: str) -> "Node":
        found = self.all(route)
        if len(found) != 1:
            wanted = "an element" if route == "*" else f"<{route}>"
            raise self.place.error("bad-descriptor", f"has {len(found)} of {wanted} in <{self.tag}>. Give exactly one.")
        return found[0]

    def text(self, route: str) -> str:
        return next((found.content for found in self.all(route)), "")

    def flag(self, route: str) -> bool:
        if (written := self.text(route).lower()) not in ("true", "false", ""):
            raise self.one(route).place.error("bad-descriptor", f'has "{written}" in <{route}>. Write true or false.')
        return written == "true"

    def expect(self, *tags: str) -> "Node":
        if self.tag in _UNSUPPORTED:
            raise self.place.error(
                "unsupported", f"uses <{self.tag}>, which is not supported. {_UNSUPPORTED[self.tag]}"
            )
        if self.tag not in tags:
            raise self.place.error("bad-descriptor", f"has an unexpected <{self.tag}>. {suggest(self.tag, tags)}")
        return self

    def children(self, route: str, *tags: str) -> list["Node"]:
        """The elements under `route`, all of which must have one of these tags."""
        return [child.expect(*tags) for child in self.all(f"{route}/*")]

    def allow_only(self, tags: Iterable[str]) -> None:
        for child in self.all("*"):
            child.expect(*tags)

    def import_path(self) -> Path:
        location, name = self.element.get("location"), self.element.get("name")
        if (location is None) == (name is None):
            raise self.place.error("bad-import", "needs either location or name on <import>. Give exactly one.")
        path = resolve_url(location, self.place) if location else by_import_name(name or "")
        if path is None or not path.is_file():
            remedy = "A location is relative to this file." if location else "Check the name, or install its package."
            raise self.place.error("missing-import", f'imports "{location or name}", which was not found. {remedy}')
        return path

    def followed(self) -> "Node":
        """The root of the imported file if this is an <import>, or else this element."""
        if self.tag != "import":
            return self
        path, chain = self.import_path(), (*self.importers, self.path.resolve())
        if path.resolve() in chain:
            raise self.place.error("import-cycle", f"imports {path}, which leads back here. Remove one import.")
        return Node.of_file(path, chain)
