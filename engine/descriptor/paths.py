"""Finding descriptors and resources. UIMA's data path is, for us, the installed packages and CHRONOCAS_DATAPATH."""

import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote

from chronocas.engine.descriptor.model import Place
from chronocas.engine.errors import ChronocasError, suggest


def package_folder(name: str) -> Path | None:
    spec = find_spec(name) if name.isidentifier() else None
    return Path(spec.origin).parent if spec and spec.origin and spec.submodule_search_locations else None


def on_data_path(relative: str) -> Path | None:
    """Where a path such as "chronocas/descriptors/Tokenizer.xml" is, or would be if its package held it."""
    for folder in filter(None, os.environ.get("CHRONOCAS_DATAPATH", "").split(os.pathsep)):
        if Path(folder, relative).exists():
            return Path(folder, relative)
    package, _, rest = relative.partition("/")
    installed = package_folder(package)
    return installed / rest if installed and rest else None


def built_in_descriptors() -> dict[str, Path]:
    """The aggregates that `-d` takes by name. Theirs are the file names in lower case."""
    return pipelines_in("chronocas")


def pipelines_in(package: str) -> dict[str, Path]:
    folder = on_data_path(f"{package}/descriptors")
    return {path.stem: path for path in sorted(folder.glob("*.xml")) if path.stem.islower()} if folder else {}


def find_descriptor(name: str | Path) -> Path:
    """A built-in name, a file, a folder that `train` wrote, or an import name such as my_plugin.descriptors.Doses."""
    built_in = built_in_descriptors()
    if isinstance(name, str) and name in built_in:
        return built_in[name]
    for path in (Path(name), Path(name, "pipeline.xml"), by_import_name(str(name))):
        if path and path.is_file():
            return path
    raise ChronocasError(
        "unknown-descriptor", f'"{name}" is neither a file nor built in. {suggest(str(name), built_in)}'
    )


def by_import_name(name: str) -> Path | None:
    return on_data_path(name.replace(".", "/") + ".xml")


def resolve_url(url: str, place: Place) -> Path:
    """A relative URL is looked for beside the descriptor, and then on the data path. The file need not exist yet."""
    if "://" in url and not url.startswith("file:"):
        raise place.error("remote-resource", f"names {url}. Download it, and use a file: URL.")
    relative = unquote(url.removeprefix("file:").removeprefix("//"))
    beside = place.path.parent / relative
    return beside if beside.exists() else on_data_path(relative) or beside


def within_package(path: Path) -> str | None:
    """The data-path form of a file that an installed package holds."""
    for folder in path.absolute().parents:
        if package_folder(folder.name) == folder:
            return path.absolute().relative_to(folder.parent).as_posix()
    return None


def import_name(path: Path) -> str | None:
    """The name by which an installed descriptor is imported."""
    stem = (within_package(path) or ".").removesuffix(".xml")
    return None if "." in stem else stem.replace("/", ".")


def portable_url(path: Path, folder: Path) -> str:
    """How a descriptor in `folder` should name a file, so that it still works when moved or installed elsewhere."""
    if path.resolve().is_relative_to(folder.resolve()):
        return f"file:{quote(path.resolve().relative_to(folder.resolve()).as_posix())}"
    return f"file:{quote(within_package(path) or path.resolve().as_posix())}"
