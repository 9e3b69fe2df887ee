"""Named features, and the expressions that descriptors build from them, such as `last(prefix(3))`."""

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from types import ModuleType
from typing import Any, NewType

from chronocas.engine.column import Column
from chronocas.engine.document import Document
from chronocas.engine.errors import suggest

Requirements = Iterable[str] | Callable[..., Iterable[str]]
Decorator = Callable[[Callable[..., Any]], "FeatureFunction"]
REMEMBERED_WORDS = 20_000


class Scope(StrEnum):
    TOKEN = "token"  # Takes a Document, and returns a Column.
    SPAN = "span"  # Takes a Span, and returns any number of strings.
    PAIR = "pair"  # Takes a Pair, and returns any number of strings.


@dataclass(frozen=True)
class Feature:
    """A feature function with its arguments filled in. `name` is the expression that makes it."""

    name: str
    scope: Scope = field(compare=False)
    requires: frozenset[str] = field(compare=False)
    extract: Callable[[Any], Any] = field(compare=False, repr=False)
    arguments: tuple[Any, ...] = field(compare=False, repr=False)


# The types of the Config fields that a descriptor fills with a list of feature expressions.
TokenFeatures = NewType("TokenFeatures", tuple[Feature, ...])
SpanFeatures = NewType("SpanFeatures", tuple[Feature, ...])
PairFeatures = NewType("PairFeatures", tuple[Feature, ...])
FEATURE_LISTS: dict[object, Scope] = {TokenFeatures: Scope.TOKEN, SpanFeatures: Scope.SPAN, PairFeatures: Scope.PAIR}


@dataclass(frozen=True, eq=False)
class FeatureFunction:
    """`requires` lists the types and features that it reads, or is a function from its arguments to them."""

    function: Callable[..., Any]
    scope: Scope | None  # None: the scope of its first argument.
    requires: Requirements = ()
    per_word: bool = False

    @property
    def name(self) -> str:
        return self.function.__name__

    def __call__(self, *arguments: Any) -> Feature:
        inspect.signature(self.function).bind(None, *arguments)
        written = [argument.name if isinstance(argument, Feature) else repr(argument) for argument in arguments]
        own = self.requires(*arguments) if callable(self.requires) else self.requires
        inherited = [argument.requires for argument in arguments if isinstance(argument, Feature)]
        function = self.function
        extract = (lambda subject: function(subject, *arguments)) if arguments else function
        return Feature(
            name=f"{self.name}({', '.join(written)})" if arguments else self.name,
            scope=self.scope or arguments[0].scope,
            requires=frozenset(own).union(*inherited),
            extract=_for_each_word(extract) if self.per_word else extract,
            arguments=arguments,
        )


def _for_each_word(of_word: Callable[[str], str]) -> Callable[[Document], Column]:
    remembered = lru_cache(REMEMBERED_WORDS)(of_word)
    return lambda document: document.cached(Column, frozenset(), lambda: Column.of(document.layout.words)).map(
        remembered
    )


def word_feature(function: Callable[..., str]) -> FeatureFunction:
    """Declare a token feature that depends on the word alone. It is called once for each distinct word."""
    return FeatureFunction(function, Scope.TOKEN, per_word=True)


def token_feature(requires: Requirements = ()) -> Decorator:
    return lambda function: FeatureFunction(function, Scope.TOKEN, requires)


def span_feature(requires: Requirements = ()) -> Decorator:
    return lambda function: FeatureFunction(function, Scope.SPAN, requires)


def pair_feature(requires: Requirements = ()) -> Decorator:
    return lambda function: FeatureFunction(function, Scope.PAIR, requires)


def features_in(*modules: ModuleType) -> list[FeatureFunction]:
    """Every feature function that these modules define, for the `chronocas_features` hook."""
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, FeatureFunction) and value.function.__module__ == module.__name__
    ]


def parse_feature(expression: str, functions: Mapping[str, FeatureFunction]) -> Feature:
    """The expression is parsed as Python, and never run. A faulty one raises ValueError."""

    def build(node: ast.expr) -> Any:
        match node:
            case ast.Name(name):
                return function_named(name)()
            case ast.Call(ast.Name(name), arguments, []):
                return function_named(name)(*map(build, arguments))
        return ast.literal_eval(node)

    def function_named(name: str) -> FeatureFunction:
        if name not in functions:
            raise ValueError(f'there is no feature "{name}". {suggest(name, functions)}')
        return functions[name]

    try:
        feature = build(ast.parse(expression.strip(), mode="eval").body)
    except (SyntaxError, TypeError) as error:
        raise ValueError(f'"{expression}" is not a feature: {error}.') from None
    if not isinstance(feature, Feature):
        raise ValueError(f'"{expression}" is not a feature.')
    return feature
