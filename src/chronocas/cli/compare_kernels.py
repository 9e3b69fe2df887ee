"""`chronocas compare-kernels`."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import click
import numpy as np
from tqdm import tqdm

from chronocas.annotators.learning.kernels.composite import KernelOptions
from chronocas.annotators.links.experiment import splits
from chronocas.annotators.links.experiment.table import BASELINES, SYSTEMS, Pairs, Row, predictions, rows
from chronocas.annotators.links.kernel import KernelLinker
from chronocas.cli import options
from chronocas.cli.trees import GivenTrees, beside_trees
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import ReadOptions, Source
from chronocas.engine.formats.loading import load_named
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import Plan, make_plan
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import has_layer
from chronocas.typesystem.names import EVENT, LINK, TIMEX

log = logging.getLogger(__name__)
_MOST_PAIRS = 12_000  # The matrices then take about 7 GB.


@click.command("compare-kernels")
@options.gold
@click.option("--dev", type=options.existing_path, help="A development set. GOLD is then the training set.")
@click.option("--test", type=options.existing_path, help="The test set that goes with --dev.")
@click.option("--folds", type=click.IntRange(3), help="Cross-validate, so that every patient is tested once.")
@options.trees
@click.option(
    "-d",
    "--descriptor",
    default="chronocas.descriptors.thyme.Paper",
    help="A pipeline whose kernel linker lists the flat features. By default they are the paper's.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the rows as JSON.")
@options.settings
@options.plugins
@options.input_options
def command(
    gold: tuple[Path, ...],
    dev: Path | None,
    test: Path | None,
    folds: int | None,
    trees: Path | None,
    descriptor: str,
    as_json: bool,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    reading: ReadOptions,
) -> None:
    """Print Table 1 of Miller et al. (2013) for labelled notes.

    Half of the patients are for training, a quarter for choosing settings, and a quarter for the test.
    """
    if (dev is None) != (test is None) or (dev and folds):
        raise click.UsageError("Give both --dev and --test, or --folds, or none of them.")
    reader = _Reader(make_plan(descriptor, settings, Registry(plugins)), trees)
    parts = [gold, [dev], [test]] if dev and test else [gold]
    sizes = [reader.read(options.read_sources(part, reader.registry, beside_trees(reading, trees))) for part in parts]
    pairs = reader.finish()
    if dev:
        chosen = [splits.split_at(np.repeat(range(len(parts)), sizes), 1, 2)]
    else:
        count = folds or splits.PAPER_FOLDS
        chosen = splits.rotations(splits.deal(pairs.patients, count), count)[0 if folds else -1 :]
    splits.check(chosen, pairs.patients)

    steps = len(BASELINES) + len(SYSTEMS)
    answers = list(tqdm(predictions(pairs, chosen), total=steps, unit=" systems", disable=None, leave=False))
    table = rows(pairs, chosen, answers)
    counts = {"patients": len(set(pairs.patients)), "pairs": len(pairs.patients), "contains": int(pairs.gold.sum())}
    counts["tested_pairs"] = sum(len(split.test) for split in chosen)
    if as_json:
        click.echo(json.dumps({**counts, "rows": list(map(_record, table))}, indent=2))
    else:
        click.echo("\n".join(_lines(counts, table)))


class _Reader:
    """Takes gold notes through the steps that come before the kernel linker, and collects their pairs."""

    def __init__(self, plan: Plan, trees: Path | None) -> None:
        place = next((n for n, step in enumerate(plan.steps) if issubclass(step.annotator, KernelLinker)), None)
        if place is None:
            raise ChronocasError("unknown-step", f"{plan.descriptor.name} has no kernel-linker. Leave out -d.")
        self.registry = plan.registry
        self._pipeline = Pipeline(replace(plan, steps=plan.steps[:place]))
        self._pairs = Pairs(plan.steps[place].config.features)
        self._trees = GivenTrees(trees) if trees else None
        self._unlabelled = self._treeless = 0

    def read(self, sources: Iterable[Source]) -> int:
        """Returns how many pairs these notes have."""
        before = len(self._pairs.patients)
        for source in tqdm(sources, "reading", unit=" notes", disable=None, leave=False):
            cas = load_named(source, self._pipeline.plan.typesystem)
            if not all(has_layer(cas, name) for name in (EVENT, TIMEX, LINK)):
                self._unlabelled += 1
            elif self._trees and self._trees(cas):
                self._treeless += 1
            else:
                self._pipeline.process(cas)
                self._pairs.add(cas)
            if len(self._pairs.patients) > _MOST_PAIRS:
                problem = f"There are over {_MOST_PAIRS:,} pairs, and the kernels take the square of that in memory"
                raise ChronocasError("too-many-pairs", f"{problem}. Give fewer notes.")
        return len(self._pairs.patients) - before

    def finish(self) -> Pairs:
        for count, lack in ((self._unlabelled, "gold events, times and links"), (self._treeless, "a file of trees")):
            if count:
                log.warning("Left out %d notes that do not have %s.", count, lack)
        if not self._pairs.gold.any():
            raise ChronocasError("no-gold", "No time CONTAINS an event of its sentence. Give notes with such links.")
        return self._pairs


def _record(row: Row) -> dict[str, Any]:
    return {
        "system": row.system,
        "precision": row.score.precision,
        "recall": row.score.recall,
        "f1": row.score.f1,
        "f1_interval": row.interval,
        "gain_over_flat_interval": row.gain_interval,
        "settings": list(map(asdict, row.settings)),
    }


def _lines(counts: dict[str, int], table: Sequence[Row]) -> Iterator[str]:
    summary = "{patients} patients have {pairs} pairs, of which {contains} are CONTAINS. {tested_pairs} were tested.\n"
    yield summary.format(**counts)
    yield f"{'System':20}{'Precision':>10}{'Recall':>8}{'F1':>7}{'95% interval':>17}{'Gain over FF':>19}"
    for row in table:
        interval, gain = "{:.3f} to {:.3f}".format(*row.interval), "{:+.3f} to {:+.3f}".format(*row.gain_interval)
        scores = f"{row.score.precision:10.3f}{row.score.recall:8.3f}{row.score.f1:7.3f}"
        yield f"{row.system:20}{scores}{interval:>17}{gain if any(row.gain_interval) else '':>19}".rstrip()
    yield "\nChosen on the development set:"
    for row in table:
        yield from (f"{row.system:20}{_describe(chosen, bool(SYSTEMS[row.system]))}" for chosen in row.settings)


def _describe(chosen: KernelOptions, has_trees: bool) -> str:
    names = ["feature_kernel", *{"polynomial": ["degree"], "rbf": ["gamma"]}.get(chosen.feature_kernel, []), "cost"]
    if has_trees:
        names += ["decay", "combination", *(["tree_weight"] if chosen.combination == "sum" else [])]
    return " ".join(f"{name}={getattr(chosen, name)}" for name in names)
