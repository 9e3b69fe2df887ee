"""What the engine expects of an annotator. There is no base class to inherit."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol, runtime_checkable

from cassis import Cas

from chronocas.engine.models import Model


class Annotator(Protocol):
    """Loads its resources once, and remembers nothing between notes.

    `requires` and `provides` hold type names, and features written as "Type:feature". When the input already has a
    type that it provides, it is skipped. When it provides only features, it runs, and must leave set values alone.

    An optional nested dataclass `Config` lists its parameters (str, int, float, bool, tuples of these, and feature
    lists) and its external resources (Path, or Path | None). The constructor is then called with one.
    """

    requires: ClassVar[frozenset[str]]
    provides: ClassVar[frozenset[str]]

    def process(self, cas: Cas) -> None: ...


class Task(Protocol):
    """How to learn one annotator's model."""

    def examples(self, cas: Cas) -> Any | None:
        """What one gold note teaches, or None if nothing. The annotators before this one have run on it."""

    def fit(self, examples: Sequence[Any]) -> Model:
        """The same examples must give the same model."""


@runtime_checkable
class Trainable(Protocol):
    """An annotator class whose resource `model` can be learned."""

    def task(self, config: Any) -> Task:
        """A class method."""
