"""Writing a new plugin's package from the files in template/."""

import keyword
import re
from importlib.util import find_spec
from pathlib import Path
from string import Template

from chronocas.engine.errors import ChronocasError
from chronocas.engine.registry import Registry

_TEMPLATE = Path(__file__).with_name("template")


def write_plugin(name: str, parent: Path, registry: Registry) -> str:
    """Write the folder `name` in `parent`, and return the name of the package in it."""
    package = name.replace("-", "_")
    _check_name(name, package, registry)
    folder = parent / name
    if folder.exists():
        raise ChronocasError("output-exists", f"{folder} exists. Choose another name, or remove it.")
    words = {"NAME": name, "PACKAGE": package, "CLASS": package.title().replace("_", "") + "Annotator"}
    for source in sorted(_TEMPLATE.rglob("*.template")):
        relative = source.relative_to(_TEMPLATE).with_suffix("").as_posix()
        target = folder / re.sub("PACKAGE|CLASS", lambda word: words[word[0]], relative)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(Template(source.read_text(encoding="utf-8")).substitute(words), encoding="utf-8")
    return package


def _check_name(name: str, package: str, registry: Registry) -> None:
    if not re.fullmatch("[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or keyword.iskeyword(package):
        remedy = "Use lower-case letters, digits and hyphens, as in my-plugin, and no Python keyword."
        raise ChronocasError("bad-name", f'"{name}" cannot name a package. {remedy}')
    module = find_spec(package)
    if name in registry.annotators or (module and module.origin):
        raise ChronocasError("bad-name", f'An annotator or a Python module is already called "{name}". Choose another.')
