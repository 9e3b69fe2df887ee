"""Writing descriptors: a primitive from an annotator's class and settings, and an aggregate from a list of steps."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from lxml import etree
from lxml.builder import ElementMaker  # type: ignore[import-not-found]

from chronocas.engine.config import ConfigField, config_fields
from chronocas.engine.descriptor.catalogue import summary
from chronocas.engine.descriptor.flow import flatten
from chronocas.engine.descriptor.model import FORMAT_VERSION, NAMESPACE, VENDOR, TypeDescription
from chronocas.engine.descriptor.paths import import_name, portable_url
from chronocas.engine.files import atomic
from chronocas.engine.formats.xmi.types import types_xml
from chronocas.engine.plan import Step
from chronocas.engine.xml import Element

E: Any = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})
_BUILT_IN_TYPES = "chronocas.typesystem.TypeSystem"


def write_primitive(
    path: Path,
    annotator: Any,
    implementation: str,
    values: Mapping[str, Any] | None = None,
    type_imports: Iterable[Element] = (),
    remedy: str = "",
    own_types: Sequence[TypeDescription] = (),
) -> None:
    """`values` holds Config values. A resource is a Path, or a URL to write as it is; `remedy` says how to get it."""
    fields = config_fields(annotator).values()
    values = {field.name: field.default for field in fields} | dict(values or {})
    parameters = [field for field in fields if field.parameter]
    resources = [field for field in fields if not field.parameter]
    urls = {
        field.name: portable_url(value, path.parent) if isinstance(value, Path) else value
        for field in resources
        if (value := values[field.name])
    }
    parts = [
        *_section("configurationParameters", map(_declaration, parameters)),
        *_section(
            "configurationParameterSettings",
            (_setting(field, values[field.name]) for field in parameters if values[field.name] is not None),
        ),
        E.typeSystemDescription(E.imports(E("import", name=_BUILT_IN_TYPES), *type_imports), *_types(own_types)),
        _capabilities(getattr(annotator, "requires", ()), getattr(annotator, "provides", ())),
    ]
    _write(
        path,
        E.primitive("true"),
        E.annotatorImplementationName(implementation),
        _metadata(path.stem, summary(annotator), parts),
        *_section("externalResourceDependencies", map(_dependency, resources)),
        *_bindings(urls, f"{path.parent.name}.{path.stem}", remedy),
    )


def write_aggregate(
    path: Path, name: str, description: str, imports: Sequence[tuple[str, Element]], inputs: Iterable[str] = ()
) -> None:
    delegates = [E.delegateAnalysisEngine(imported, key=key) for key, imported in dict(imports).items()]
    parts = [E.flowConstraints(E.fixedFlow(*(E.node(key) for key, _ in imports)))]
    _write(
        path,
        E.primitive("false"),
        E.delegateAnalysisEngineSpecifiers(*delegates),
        _metadata(name, description, [*parts, _capabilities(inputs, ())] if inputs else parts),
    )


def write_steps(path: Path, name: str, description: str, steps: Sequence[Step], inputs: Iterable[str] = ()) -> None:
    """An aggregate of these steps. One that differs from its primitive gets a new primitive, beside the aggregate."""
    imports = []
    for step in steps:
        if source := new_primitive(path, step):
            write_step(source, step)
        imports.append((step.key, import_of(source or step.delegate.descriptor.place.path, path.parent)))
    write_aggregate(path, name, description, imports, inputs)


def new_primitive(aggregate: Path, step: Step) -> Path | None:
    """Where `write_steps` puts this step's primitive, if it needs a new one."""
    return None if _is_as_written(step) else aggregate.with_name(f"{aggregate.stem}.{step.key}.xml")


def write_step(path: Path, step: Step) -> None:
    """Type files are imported. Types that the step's descriptor declared itself are copied."""
    descriptor = step.delegate.descriptor
    type_files = {described.place.path for described in descriptor.types} - {descriptor.place.path}
    imports = [import_of(file, path.parent) for file in sorted(type_files)]
    write_primitive(
        path,
        step.annotator,
        _implementation(step, path.parent),
        config_values(step),
        [imported for imported in imports if imported.get("name") != _BUILT_IN_TYPES],
        own_types=[described for described in descriptor.types if described.place.path == descriptor.place.path],
    )


def import_of(path: Path, folder: Path) -> Element:
    """An installed descriptor is imported by name, so that the importer outlives the installation."""
    if name := import_name(path):
        return E("import", name=name)
    return E("import", location=portable_url(path, folder).removeprefix("file:"))


def config_values(step: Step) -> dict[str, Any]:
    return {
        name: tuple(feature.name for feature in getattr(step.config, name))
        if field.scope
        else getattr(step.config, name)
        for name, field in config_fields(step.annotator).items()
    }


def _is_as_written(step: Step) -> bool:
    descriptor = step.delegate.descriptor
    if descriptor.inline or any(binding.value not in descriptor.resources for binding in descriptor.bindings.values()):
        return False
    [alone] = flatten(descriptor)
    written = {name: field.default for name, field in config_fields(step.annotator).items()}
    written |= {name: setting.value for name, setting in alone.settings.items()} | alone.resources
    return written == config_values(step)


def _implementation(step: Step, folder: Path) -> str:
    written = step.delegate.descriptor.implementation
    assert written is not None
    source, _, class_name = written.value.rpartition(":")
    if not source.endswith(".py"):
        return str(written.value)
    file, folder = (written.place.path.parent / source).resolve(), folder.resolve()
    return f"{(file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()}:{class_name}"


def _types(descriptions: Sequence[TypeDescription]) -> list[Element]:
    # Without its blanks, the part is indented afresh with the rest.
    parser = etree.XMLParser(remove_blank_text=True)
    return list(etree.fromstring(types_xml(descriptions), parser)) if descriptions else []


def _write(path: Path, *parts: Element) -> None:
    root = E.analysisEngineDescription(E.frameworkImplementation("org.apache.uima.python"), *parts)
    with atomic(path) as scratch:
        scratch.write_bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _section(tag: str, children: Iterable[Element]) -> list[Element]:
    section = E(tag, *children)
    return [section] if len(section) else []


def _metadata(name: str, description: str, parts: Iterable[Element]) -> Element:
    about = (E.name(name), E.description(description), E.version(str(FORMAT_VERSION)), E.vendor(VENDOR))
    return E.analysisEngineMetaData(*about, *parts)


def _declaration(field: ConfigField) -> Element:
    assert field.parameter is not None
    return E.configurationParameter(
        E.name(field.name),
        E.type(field.parameter.type),
        E.multiValued(_text(field.parameter.multi_valued)),
        E.mandatory(_text(field.required)),
    )


def _setting(field: ConfigField, value: Any) -> Element:
    assert field.parameter is not None
    tag = field.parameter.type.lower()
    written = (
        E.array(*(E(tag, _text(item)) for item in value)) if field.parameter.multi_valued else E(tag, _text(value))
    )
    return E.nameValuePair(E.name(field.name), E.value(written))


def _dependency(field: ConfigField) -> Element:
    return E.externalResourceDependency(E.key(field.name), E.description(), E.optional(_text(not field.required)))


def _bindings(urls: Mapping[str, str], owner: str, remedy: str) -> list[Element]:
    """Resource names are global in UIMA, so each starts with its owner's name."""
    resources = [
        E.externalResource(E.name(f"{owner}.{key}"), E.description(remedy), E.fileResourceSpecifier(E.fileUrl(url)))
        for key, url in urls.items()
    ]
    bindings = [E.externalResourceBinding(E.key(key), E.resourceName(f"{owner}.{key}")) for key in urls]
    parts = _section("externalResources", resources) + _section("externalResourceBindings", bindings)
    return _section("resourceManagerConfiguration", parts)


def _capabilities(inputs: Iterable[str], outputs: Iterable[str]) -> Element:
    def listed(names: Iterable[str]) -> list[Element]:
        return [E("feature" if ":" in name else "type", name) for name in sorted(names)]

    return E.capabilities(E.capability(E.inputs(*listed(inputs)), E.outputs(*listed(outputs))))


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
