"""What a descriptor says, as plain data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from chronocas.engine.errors import ChronocasError

NAMESPACE = "http://uima.apache.org/resourceSpecifier"
FORMAT_VERSION = 1
VENDOR = "chronocas"  # With this vendor, a descriptor's <version> is its format version.


@dataclass(frozen=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path} line {self.line}"

    def error(self, code: str, message: str) -> ChronocasError:
        return ChronocasError(code, f"{self} {message}")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    multi_valued: bool = False
    mandatory: bool = False
    overrides: tuple[str, ...] = ()
    description: str = ""
    place: Place | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Setting:
    """A parameter's value, or a resource's URL, and where it was written."""

    value: Any
    place: Place


@dataclass(frozen=True)
class TypeFeature:
    range: str
    element_type: str | None
    multiple_references: bool | None
    description: str | None = field(compare=False)


@dataclass(frozen=True)
class TypeDescription:
    name: str
    supertype: str
    description: str | None
    features: dict[str, TypeFeature]
    place: Place


@dataclass
class Descriptor:
    """A primitive has an `implementation`. An aggregate has `delegates` and a `flow`."""

    place: Place
    name: str
    description: str = ""
    inline: bool = False  # Written inside an aggregate, with no file of its own.
    implementation: Setting | None = None
    delegates: dict[str, "Descriptor"] = field(default_factory=dict)
    flow: list[Setting] = field(default_factory=list)
    parameters: dict[str, Parameter] = field(default_factory=dict)
    settings: dict[str, Setting] = field(default_factory=dict)
    types: list[TypeDescription] = field(default_factory=list)
    inputs: set[str] = field(default_factory=set)
    outputs: set[str] = field(default_factory=set)
    dependencies: dict[str, bool] = field(default_factory=dict)  # Each key, and whether it is optional.
    resources: dict[str, Setting] = field(default_factory=dict)
    remedies: dict[str, str] = field(default_factory=dict)  # Each resource's description: how to get it.
    bindings: dict[str, Setting] = field(default_factory=dict)
