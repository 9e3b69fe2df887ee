"""The candidates of `select-features`: the i2b2 paper's features, widened by window, prefix length and cluster set.

Every registered feature that takes no arguments joins in, and so do the spans of every upstream annotator. That is
how a plugin's features and annotations become candidates. Those that a step cannot read are dropped afterwards.
"""

import inspect
from collections.abc import Iterator, Set
from itertools import combinations, product

from chronocas.engine.document import Document
from chronocas.engine.features import Scope
from chronocas.engine.training.selection.protocol import Upstream
from chronocas.typesystem import names

_MAIN = ("lower", "lemma", "pos", "chunk")
# These types have features of their own, or are not spans of interest.
_NOT_SOURCES = {
    *(names.TOKEN, names.SENTENCE, names.POS, names.LEMMA, names.CHUNK, names.SECTION),
    *(names.PHRASE, names.DEPENDENCY, names.LINK),
}
# Nearly every mention has its own value of these.
_NOT_LABELS = {"mentionId", "preferredName", "value", "date", "earliest", "latest", "dateBasis"}
_EVENT_ATTRIBUTES = ("eventType", "polarity", "modality", "experiencer", "docTimeRel")


def built_in_pool(scope: Scope, upstream: Upstream) -> Iterator[str]:
    yield from _plain(scope, upstream)
    yield from {Scope.TOKEN: _token_pool, Scope.SPAN: _span_pool, Scope.PAIR: _pair_pool}[scope](upstream)


def _token_pool(upstream: Upstream) -> Iterator[str]:
    tags, clusters = _tags(upstream), _clusters(upstream)
    affixes = [f"{side}({length})" for side in ("prefix", "suffix") for length in range(1, 7)]
    prefixes = _cut(clusters, 2, 4, 6, 8, 10)
    yield from (*tags, *affixes, *clusters, *prefixes, *(f"concept_prefix({levels})" for levels in (2, 3, 5)))
    near = [*tags, *clusters, *_cut(clusters, 4, 6), "prefix(3)", "prefix(4)", "suffix(2)", "suffix(3)"]
    yield from (f"at({feature}, {distance})" for feature in near for distance in (-1, 1))
    yield from (f"at({feature}, {distance})" for feature in (*_MAIN, "shape", *clusters) for distance in (-2, 2))
    yield from (f"at({feature}, {distance})" for feature in _MAIN for distance in (-3, 3))
    for feature in _MAIN:
        yield from (f"window({feature}, {-width}, {width})" for width in (1, 2, 4, 6))
        yield from (f"window({feature}, {ends})" for width in (2, 4, 6) for ends in (f"{-width}, 0", f"0, {width}"))
    yield from (f"window({feature}, {ends})" for feature in clusters for ends in ("-3, 0", "0, 3"))
    for feature in (*_MAIN, "shape", *clusters):
        yield from (f"both(at({feature}, -1), {feature})", f"both({feature}, at({feature}, 1))")
    yield from (f"both({first}, {second})" for first, second in combinations((*_MAIN, "shape", "section"), 2))
    for feature in ("lower", *(f"spans({source})" for source in _sources(upstream))):
        yield from (f"both({feature}, at(pos, {distance}))" for distance in (-1, 1))


def _span_pool(upstream: Upstream) -> Iterator[str]:
    tags, clusters = _tags(upstream), _clusters(upstream)
    tags = [tag for tag in tags if names.EVENT not in tag]  # `attribute` says the same for less.
    yield from (f"{part}({feature})" for feature in (*tags, *clusters) for part in ("last", "inside"))
    yield from (f"{part}({feature})" for feature in (*_MAIN, "word", "shape") for part in ("first", "whole"))
    yield from (f"whole({feature})" for feature in ("zeroed", "coarse_pos", "tag_or_verb"))
    yield from (f"last({side}({length}))" for side in ("prefix", "suffix") for length in range(2, 7))
    yield from (f"inside({side}({length}))" for side in ("prefix", "suffix") for length in (3, 4, 5))
    yield from (f"last({feature})" for feature in _cut(clusters, 4, 6, 8))
    yield from (f"inside({feature})" for feature in _cut(clusters, 4, 6))
    yield from (f"{part}(concept_prefix({levels}))" for part in ("last", "inside") for levels in (2, 3, 5))
    yield from (f"beside({feature}, {distance})" for feature in (*_MAIN, "word") for distance in (-2, -1, 1, 2))
    yield from (f"beside({feature}, {distance})" for feature in clusters for distance in (-1, 1))
    for feature in ("lower", "lemma", "tag_or_verb"):
        yield from (f"{side}({feature}, {width})" for side in ("before", "after") for width in (3, 6, 12))
        yield from (f"{side}({feature}, {width})" for side in ("preceding", "following") for width in (2, 3))
        yield from (f"indexed_before({feature}, {width})" for width in (3, 5))
        yield from (f"opening({feature}, 1)", f"opening({feature}, 2)", f"sentence({feature})")
    yield from (f"before({feature}, 5)" for feature in clusters)
    yield from (f"outline_{side}({length})" for side in ("before", "after") for length in (2, 4))
    for bag in ("inside(lower)", "sentence(lower)", "before(lower, 6)"):
        yield from (f"pmi_above({bag}, 0)", f"pmi_above({bag}, 1)", f"pmi_strongest({bag})")
    sources = _sources(upstream, without={names.EVENT})
    yield from (f"{match}({source})" for source in sources for match in ("exact", "overlap"))
    for attribute in (f"attribute({names.EVENT!r}, {name!r})" for name in _EVENT_ATTRIBUTES):
        yield from (attribute, f"previous({names.EVENT!r}, {attribute})", f"crossed({attribute}, first(section))")


def _pair_pool(upstream: Upstream) -> Iterator[str]:
    clusters = _clusters(upstream)
    of_each = [
        *(name for name in _plain(Scope.SPAN, upstream) if name != "previous_label"),
        *(f"{part}({feature})" for feature in ("lower", "lemma", "pos") for part in ("first", "last", "whole")),
        *(f"beside({feature}, {distance})" for feature in _MAIN for distance in (-2, -1, 1)),
        *(f"{side}({f}, {width})" for side in ("before", "after") for f in ("lower", "pos") for width in (3, 6)),
        *(f"{side}(lower, 2)" for side in ("preceding", "following", "opening")),
        *("inside(lower)", "sentence(lower)", "sentence(tag_or_verb)", "opening(lower, 1)", "first(section)"),
        *(f"last({feature})" for feature in (*clusters, *_cut(clusters, 6))),
        *(f"attribute({names.EVENT!r}, {name!r})" for name in _EVENT_ATTRIBUTES),
        *(f"overlap({source})" for source in _sources(upstream, without={names.EVENT})),
    ]
    yield from (f"{end}({feature})" for feature in of_each for end in ("source", "target"))
    gaps = [f"intervening_{kind}({most})" for kind in ("events", "times") for most in (1, 4)]
    yield from gaps
    yield from (f"between({feature})" for feature in (*_tags(upstream), *clusters))
    yield from (f"between_whole({f}, {longest})" for f in (*_MAIN, "tag_or_verb") for longest in (1, 3, 5, 8))
    yield from ("pmi_strongest(between(lower))", "pmi_above(between(lower), 1)")
    paired = ("mention_class", "mention_type", "rank_in_sentence", "last(lower)", "last(pos)", "beside(lower, -1)")
    yield from (f"crossed(source({feature}), target({feature}))" for feature in paired)
    places = ("order", "distance", "sentences_apart", "intervening_events(4)", "intervening_times(1)")
    kinds = ("source(mention_type)", "target(mention_type)", "target(opening(lower, 1))", "between(lower)")
    yield from (f"crossed({place}, {kind})" for place, kind in (*product(places, kinds), *combinations(places, 2)))


def _plain(scope: Scope, upstream: Upstream) -> list[str]:
    """The registered features that need no arguments."""
    return [
        name
        for name, function in upstream.functions.items()
        if function.scope == scope and len(inspect.signature(function.function).parameters) == 1
    ]


def _tags(upstream: Upstream) -> list[str]:
    """Token features that give each token one value, as the combinators require."""
    document = Document(upstream.sample)
    features = [upstream.functions[name]() for name in _plain(Scope.TOKEN, upstream)]
    single = [f.name for f in features if upstream.can_read(f) and document.column(f).codes.ndim == 1]
    return [*single, *(f"spans({source})" for source in _sources(upstream))]


def _sources(upstream: Upstream, without: Set[str] = frozenset()) -> list[str]:
    """Arguments that name an upstream type, alone or with one of its features."""
    return [
        f"{type_name!r}, {feature!r}" if feature else repr(type_name)
        for type_name, features in upstream.types.items()
        if type_name not in _NOT_SOURCES and type_name not in without
        for feature in ("", *features)
        if feature not in _NOT_LABELS
    ]


def _clusters(upstream: Upstream) -> list[str]:
    return sorted(f"cluster({found.name!r})" for found in upstream.sample.select(names.WORD_CLUSTERS))


def _cut(features: list[str], *lengths: int) -> list[str]:
    return [f"cut({feature}, {length})" for feature in features for length in lengths]
