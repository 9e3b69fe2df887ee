"""Everything that the installed plugins offer, by name."""

import hashlib
import logging
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

import pluggy

from chronocas.engine import hooks
from chronocas.engine.descriptor.model import Place
from chronocas.engine.errors import ChronocasError, suggest
from chronocas.engine.features import FeatureFunction
from chronocas.engine.formats.base import Format
from chronocas.engine.formats.guarded import guarded

log = logging.getLogger(__name__)

_HOOKS = ("chronocas_annotators", "chronocas_features", "chronocas_formats")


class Registry:
    """A plugin that fails to load is reported by name and left out, so that it stops only the work that needs it."""

    def __init__(self, plugin_files: Iterable[Path] = ()) -> None:
        self.annotators: dict[str, type] = {}
        self.features: dict[str, FeatureFunction] = {}
        self.formats: dict[str, Format] = {}
        self.owners: dict[tuple[str, str], str] = {}  # The plugin that offers each kind and name.
        self.plugins: dict[str, str] = {}  # Each plugin, loaded or not, and its package and version.
        self.failures: dict[str, str] = {}
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        for name, entry in sorted({entry.value: entry for entry in entry_points(group=hooks.PROJECT)}.items()):
            self.plugins[name] = f"{entry.dist.name} {entry.dist.version}" if entry.dist else ""
            try:
                self._register(name, entry.load)
            except ChronocasError as error:
                if error.code == "plugin-clash":
                    raise
                self.failures[name] = error.message
                log.warning("%s", error)
        for path in plugin_files:
            self.add_file(path)

    def add_file(self, path: Path) -> ModuleType:
        """Load a single .py file as a plugin."""
        if path.suffix != ".py" or not path.is_file():
            raise ChronocasError("missing-plugin", f"There is no Python file {path}. Correct the path.")
        name = str(path.resolve())
        self.plugins[name] = "a single file"
        module: ModuleType = self._manager.get_plugin(name) or self._register(name, lambda: _import_file(path))
        return module

    def annotator(self, name: str, place: Place) -> type:
        """By its registered name, as "module:Class", or as "file.py:Class" beside the descriptor."""
        source, _, class_name = name.rpartition(":")
        if not source:
            if name not in self.annotators:
                raise place.error("unknown-annotator", f'asks for "{name}". {self.remedy(name, self.annotators)}')
            return self.annotators[name]
        try:
            module = self.add_file(place.path.parent / source) if source.endswith(".py") else import_module(source)
            found: type = getattr(module, class_name)
        except Exception as error:
            reason = (
                error.message if isinstance(error, ChronocasError) else f"{error!r}. Check the name, or install it."
            )
            raise place.error("unknown-annotator", f'asks for "{name}", which cannot be loaded: {reason}') from error
        return found

    def format(self, name: str) -> Format:
        if name not in self.formats:
            raise ChronocasError("unknown-format", f'There is no format "{name}". {self.remedy(name, self.formats)}')
        return self.formats[name]

    def remedy(self, name: str, known: Iterable[str]) -> str:
        """For an unknown name, which is misspelt or belongs to a plugin that failed."""
        return " ".join([suggest(name, known), *self.failures.values()])

    def _register(self, plugin_name: str, load: Callable[[], Any]) -> Any:
        plugin = None
        try:
            plugin = load()
            self._manager.register(plugin, plugin_name)
            self._check_hooks(plugin)
            annotators = dict(self._offer("chronocas_annotators", plugin))
            features = {feature.name: feature for feature in self._offer("chronocas_features", plugin)}
            formats = {offered.name: offered for offered in self._offer("chronocas_formats", plugin)}
            for name in (name for name, offered in annotators.items() if not is_annotator(offered)):
                raise TypeError(f'its annotator "{name}" is not a class with a process method')
            if not plugin_name.startswith(f"{hooks.PROJECT}."):
                formats = {name: guarded(offered, plugin_name) for name, offered in formats.items()}
        except (Exception, SystemExit) as error:
            if plugin is not None:
                self._manager.unregister(name=plugin_name)
            reason = f"{type(error).__name__}: {error}"
            raise ChronocasError(
                "broken-plugin", f'The plugin "{plugin_name}" failed to load ({reason}). Repair or uninstall it.'
            ) from error
        self._claim("annotator", annotators, self.annotators, plugin_name)
        self._claim("feature", features, self.features, plugin_name)
        self._claim("format", formats, self.formats, plugin_name)
        return plugin

    def _check_hooks(self, plugin: object) -> None:
        """pluggy notices a misspelt hook, but passes over one that lacks its decorator."""
        self._manager.check_pending()
        for hook in _HOOKS:
            if hasattr(plugin, hook) and self._manager.parse_hookimpl_opts(plugin, hook) is None:
                raise TypeError(f"{hook} needs the decorator @hookimpl")

    def _offer(self, hook: str, plugin: object) -> Any:
        others = [other for other in self._manager.get_plugins() if other is not plugin]
        return next(iter(self._manager.subset_hook_caller(hook, others)()), ())

    def _claim(self, kind: str, offered: dict[str, Any], known: dict[str, Any], plugin_name: str) -> None:
        for name in offered:
            if (owner := self.owners.setdefault((kind, name), plugin_name)) != plugin_name:
                raise ChronocasError(
                    "plugin-clash",
                    f'The plugins "{owner}" and "{plugin_name}" both offer the {kind} "{name}". '
                    "Rename it in one, or uninstall one.",
                )
        known.update(offered)


def is_annotator(candidate: object) -> bool:
    return isinstance(candidate, type) and hasattr(candidate, "process")


def _import_file(path: Path) -> ModuleType:
    # The digest keeps apart two files of one name, and a file from an installed module of its name.
    name = f"{path.stem}_{hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]}"
    spec = spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
