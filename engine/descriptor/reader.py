"""Reading a UIMA analysis engine descriptor, and all that it imports."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from chronocas.engine.descriptor.elements import Node
from chronocas.engine.descriptor.model import FORMAT_VERSION, VENDOR, Descriptor, Parameter, Setting
from chronocas.engine.descriptor.types import read_types
from chronocas.engine.errors import suggest

_ENGINE_PARTS = (
    "frameworkImplementation primitive annotatorImplementationName delegateAnalysisEngineSpecifiers "
    "analysisEngineMetaData externalResourceDependencies resourceManagerConfiguration"
)
_METADATA_PARTS = (
    "name description version vendor copyright configurationParameters configurationParameterSettings flowConstraints "
    "typeSystemDescription typePriorities fsIndexCollection capabilities operationalProperties"
)
_PARAMETER_PARTS = "name externalOverrideName description type multiValued mandatory overrides"


def _boolean(text: str) -> bool:
    return bool(["false", "true"].index(text.lower()))


PARAMETER_TYPES: dict[str, Callable[[str], Any]] = {
    "String": str,
    "Integer": int,
    "Long": int,
    "Float": float,
    "Double": float,
    "Boolean": _boolean,
}


def read_descriptor(path: Path) -> Descriptor:
    return _engine(Node.of_file(path))


def _engine(node: Node) -> Descriptor:
    node.expect("analysisEngineDescription", "taeDescription").allow_only(_ENGINE_PARTS.split())
    about = node.one("analysisEngineMetaData")
    about.allow_only(_METADATA_PARTS.split())
    version = about.text("version")
    if about.text("vendor") == VENDOR and version.isdigit() and int(version) > FORMAT_VERSION:
        raise about.one("version").place.error("newer-format", "was written by a later release. Upgrade chronocas.")

    descriptor = Descriptor(node.place, about.text("name") or node.path.stem, about.text("description"))
    descriptor.inline = node.element.getparent() is not None
    _read_parameters(about, descriptor)
    _read_resources(node, descriptor)
    descriptor.inputs = {item.content for item in about.children("capabilities/capability/inputs", "type", "feature")}
    descriptor.outputs = {item.content for item in about.children("capabilities/capability/outputs", "type", "feature")}
    descriptor.types = [described for part in about.all("typeSystemDescription") for described in read_types(part)]
    node.one("primitive")
    if node.flag("primitive"):
        _read_primitive(node, descriptor)
    else:
        _read_aggregate(node, about, descriptor)
    return descriptor


def _read_primitive(node: Node, descriptor: Descriptor) -> None:
    framework = node.one("frameworkImplementation")
    if framework.content != "org.apache.uima.python":
        raise framework.place.error(
            "unsupported", f"is for {framework.content}. Only org.apache.uima.python annotators can run here."
        )
    implementation = node.one("annotatorImplementationName")
    descriptor.implementation = Setting(implementation.content, implementation.place)
    for parameter in descriptor.parameters.values():
        if parameter.overrides:
            place = parameter.place or node.place
            raise place.error("bad-override", "has <overrides> in a primitive. Move it to an aggregate.")


def _read_aggregate(node: Node, about: Node, descriptor: Descriptor) -> None:
    if descriptor.types:
        place = about.one("typeSystemDescription").place
        raise place.error("bad-descriptor", "gives an aggregate types of its own. Move them to a delegate.")
    for delegate in node.children("delegateAnalysisEngineSpecifiers", "delegateAnalysisEngine"):
        key = delegate.element.get("key")
        if not key or key in descriptor.delegates:
            raise delegate.place.error("bad-descriptor", 'has a missing or repeated key. Give it a new key="...".')
        descriptor.delegates[key] = _engine(delegate.one("*").followed())
    about.children("flowConstraints", "fixedFlow")
    for step in about.one("flowConstraints").children("fixedFlow", "node"):
        if step.content not in descriptor.delegates:
            remedy = suggest(step.content, descriptor.delegates)
            raise step.place.error("unknown-delegate", f'puts "{step.content}" in the flow. {remedy}')
        descriptor.flow.append(Setting(step.content, step.place))
    for parameter in descriptor.parameters.values():
        _check_overrides(parameter, descriptor)


def _check_overrides(parameter: Parameter, aggregate: Descriptor) -> None:
    place = parameter.place or aggregate.place
    targets = {
        f"{key}/{name}": target
        for key, delegate in aggregate.delegates.items()
        for name, target in delegate.parameters.items()
    }
    if not parameter.overrides:
        raise place.error("bad-override", f'declares "{parameter.name}" in an aggregate. Add what it <overrides>.')
    for name in parameter.overrides:
        if name not in targets:
            raise place.error("bad-override", f'overrides "{name}", which is not declared. {suggest(name, targets)}')
        if (targets[name].type, targets[name].multi_valued) != (parameter.type, parameter.multi_valued):
            raise place.error("bad-override", f'overrides "{name}". Give both the same type and multiValued.')


def _read_parameters(about: Node, descriptor: Descriptor) -> None:
    for node in about.children("configurationParameters", "configurationParameter"):
        node.allow_only(_PARAMETER_PARTS.split())
        name, kind = node.one("name").content, node.one("type")
        if name in descriptor.parameters:
            raise node.place.error("bad-parameter", f'declares "{name}" again. Remove one.')
        if kind.content not in PARAMETER_TYPES:
            remedy = suggest(kind.content, PARAMETER_TYPES)
            raise kind.place.error("bad-parameter", f'has the unknown type "{kind.content}". {remedy}')
        overrides = tuple(target.content for target in node.children("overrides", "parameter"))
        descriptor.parameters[name] = Parameter(
            name,
            kind.content,
            node.flag("multiValued"),
            node.flag("mandatory"),
            overrides,
            node.text("description"),
            node.place,
        )
    for node in about.children("configurationParameterSettings", "nameValuePair"):
        name = node.one("name").content
        if name not in descriptor.parameters:
            remedy = suggest(name, descriptor.parameters)
            raise node.place.error("unknown-parameter", f'sets "{name}", which is not declared. {remedy}')
        descriptor.settings[name] = Setting(_value(node.one("value").one("*"), descriptor.parameters[name]), node.place)


def _value(node: Node, parameter: Parameter) -> Any:
    tag = parameter.type.lower()
    wanted = f"an <array> of <{tag}>" if parameter.multi_valued else f"one <{tag}>"
    problem = node.place.error("bad-parameter", f'gives "{parameter.name}" a wrong value. Give {wanted}.')
    items = node.all("*") if node.tag == "array" else [node]
    if (node.tag == "array") != parameter.multi_valued or any(item.tag != tag for item in items):
        raise problem
    try:
        values = tuple(PARAMETER_TYPES[parameter.type](item.content) for item in items)
    except ValueError:
        raise problem from None
    return values if parameter.multi_valued else values[0]


def _read_resources(node: Node, descriptor: Descriptor) -> None:
    for dependency in node.children("externalResourceDependencies", "externalResourceDependency"):
        descriptor.dependencies[dependency.one("key").content] = dependency.flag("optional")
    for written in node.all("resourceManagerConfiguration"):
        for manager in (written, *(part.followed() for part in written.all("import") + written.all("imports/import"))):
            for resource in manager.children("externalResources", "externalResource"):
                resource.allow_only(("name", "description", "fileResourceSpecifier", "implementationName"))
                url = resource.one("fileResourceSpecifier/fileUrl")
                descriptor.resources[resource.one("name").content] = Setting(url.content, url.place)
                descriptor.remedies[resource.text("name")] = resource.text("description")
            for binding in manager.children("externalResourceBindings", "externalResourceBinding"):
                name = binding.one("resourceName")
                descriptor.bindings[binding.one("key").content] = Setting(name.content, name.place)
