"""Finding a step by any of its names. An annotator with no descriptor gets one from its class."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from chronocas.engine.descriptor.elements import Node
from chronocas.engine.descriptor.model import Descriptor, Place, Setting, TypeDescription, TypeFeature
from chronocas.engine.descriptor.paths import built_in_descriptors, find_descriptor, on_data_path, pipelines_in
from chronocas.engine.descriptor.reader import read_descriptor
from chronocas.engine.descriptor.types import merge_types, read_type_file
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.xmi.schema import ANNOTATION, STRING
from chronocas.engine.registry import Registry, is_annotator
from chronocas.typesystem.access import TYPE_SYSTEM_FILE

_CLASS = re.compile(r"(?P<file>.+\.py)(:(?P<name>\w+))?|[\w.]+:\w+")


@dataclass(frozen=True)
class Unwritten(Place):
    """The place of something that is in no file yet. Errors begin with `words`."""

    words: str = ""

    def __str__(self) -> str:
        return self.words


def pipelines(registry: Registry) -> dict[str, Path]:
    """The built-in pipelines and the plugins', by the names that `-d` takes."""
    packages = sorted({_package(plugin) for plugin in registry.plugins} - {"chronocas"})
    return built_in_descriptors() | {
        f"{package}.descriptors.{name}": path for package in packages for name, path in pipelines_in(package).items()
    }


def find_step(name: str, registry: Registry) -> Descriptor:
    """`name` is a descriptor, a registered annotator, "file.py", "file.py:Class" or "module:Class"."""
    if name in registry.annotators and name not in built_in_descriptors():
        shipped = next(_shipped_descriptors(name, registry), None)
        return read_descriptor(shipped) if shipped else class_descriptor(name, registry)
    if _CLASS.fullmatch(name):
        return class_descriptor(name, registry)
    try:
        return read_descriptor(find_descriptor(name))
    except ChronocasError as error:
        if error.code != "unknown-descriptor":
            raise
        remedy = registry.remedy(name, [*pipelines(registry), *registry.annotators])
        raise ChronocasError(error.code, f'"{name}" is neither a descriptor nor an annotator. {remedy}') from None


def class_descriptor(name: str, registry: Registry, type_files: Iterable[Path] = ()) -> Descriptor:
    """What it provides that no type file declares is declared: a type as an annotation, and a feature as a String."""
    place = Unwritten(Path(), 1, "The new step")
    implementation = _implementation(name, registry)
    annotator = registry.annotator(implementation, place)
    if not is_annotator(annotator):
        raise ChronocasError("bad-annotator", f"{name} is not a class with a process method. Name one that is.")
    types = [described for path in type_files for described in read_type_file(path)]
    return Descriptor(
        place,
        annotator.__name__,
        summary(annotator),
        inline=True,
        implementation=Setting(implementation, place),
        types=[*types, *_undeclared(getattr(annotator, "provides", ()), types, place)],
    )


def summary(documented: object) -> str:
    return (inspect.getdoc(documented) or "").partition("\n")[0]


def _package(plugin: str) -> str:
    return re.split("[.:]", plugin)[0]


def _shipped_descriptors(annotator: str, registry: Registry) -> Iterator[Path]:
    """The primitives for it in its package's folder `descriptors`, outermost first."""
    plugin = registry.owners["annotator", annotator]
    folder = None if plugin.endswith(".py") else on_data_path(f"{_package(plugin)}/descriptors")
    for path in sorted(folder.rglob("*.xml") if folder else (), key=lambda path: (len(path.parts), path)):
        if Node.of_file(path).text("annotatorImplementationName") == annotator:
            yield path


def _implementation(name: str, registry: Registry) -> str:
    """A class in a single file is named by that file, so that the descriptor works without --plugin."""
    plugin = registry.owners.get(("annotator", name), "")
    if plugin.endswith(".py"):
        return f"{plugin}:{registry.annotators[name].__name__}"
    written = _CLASS.fullmatch(name)
    if not written or not written["file"]:
        return name
    file = Path(written["file"]).resolve()
    module = registry.add_file(file)
    defined = [
        key for key, value in vars(module).items() if is_annotator(value) and value.__module__ == module.__name__
    ]
    if not written["name"] and len(defined) != 1:
        remedy = f"Name one of {', '.join(defined)}, as in {name}:{defined[0]}." if defined else "Define one."
        raise ChronocasError("unknown-annotator", f"{name} has {len(defined)} classes with a process method. {remedy}")
    return f"{file}:{written['name'] or defined[0]}"


def _undeclared(provided: Iterable[str], declared: Sequence[TypeDescription], place: Place) -> list[TypeDescription]:
    known = merge_types([*read_type_file(TYPE_SYSTEM_FILE), *declared])
    new: dict[str, TypeDescription] = {}
    for name, _, feature in (written.partition(":") for written in sorted(provided)):
        existing = known.get_type(name) if known.contains_type(name, match_exactly=True) else None
        if existing is None or (feature and existing.get_feature(feature) is None):
            supertype = ANNOTATION if existing is None else existing.supertype.name
            described = new.setdefault(name, TypeDescription(name, supertype, None, {}, place))
            if feature:
                described.features[feature] = TypeFeature(STRING, None, None, None)
    return list(new.values())
