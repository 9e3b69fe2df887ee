"""`chronocas select-features`."""

from pathlib import Path
from typing import Any, TextIO

import click

from chronocas.annotators.learning.pool import built_in_pool
from chronocas.cli import options
from chronocas.cli.trees import read_gold
from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.plan import Plan, make_plan
from chronocas.engine.registry import Registry
from chronocas.engine.runner.pool import available_cores
from chronocas.engine.training.selection.select import JOURNAL_SUFFIX, SearchOptions, select_features
from chronocas.engine.training.train import Provenance

_COUNT = click.IntRange(1)


@click.command("select-features")
@options.gold
@options.descriptor
@click.option(
    "--task", "tasks", required=True, multiple=True, callback=options.comma_list, help="Steps, by their keys."
)
@click.option(
    "-o",
    "--out",
    default="selected",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder.",
)
@click.option("--from-current", is_flag=True, help="Start from the step's own features, instead of none.")
@click.option(
    "--candidates",
    type=click.File(encoding="utf-8-sig", errors="replace"),
    help="Choose from this file's features, one to a line, instead of the built-in pool.",
)
@click.option("--max-features", "most", type=_COUNT, help="Keep at most this many. Each one slows annotating.")
@click.option("--shortlist", type=_COUNT, default=6, show_default=True, help="Candidates fitted after each screening.")
@click.option("--plain", is_flag=True, help="Fit every candidate at every step, as the published algorithm does.")
@click.option("--sample", type=_COUNT, help="Search on about this many notes. The final model learns from all.")
@click.option("--minutes", type=click.FloatRange(0, min_open=True), help="Stop each task's search after this long.")
@click.option("--folds", type=click.IntRange(2), default=5, show_default=True)
@click.option(
    "--workers", type=_COUNT, default=min(available_cores(), 8), help="By default one for each core, up to 8."
)
@click.option(
    "--trial-set",
    "trial_settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=options.name_value_pairs,
    help="Like --set, but for the search alone: events/iterations=30, say.",
)
@options.training_options
def command(
    gold: tuple[Path, ...],
    descriptor: str,
    tasks: list[str],
    out: Path,
    candidates: TextIO | None,
    shortlist: int,
    plain: bool,
    trial_settings: dict[str, str],
    licence: str,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    reading: ReadOptions,
    trees: Path | None,
    **search: Any,
) -> None:
    """Choose a step's features by cross-validation. To resume, give the same command again."""
    is_resumed = any((out / f"{key}{JOURNAL_SUFFIX}").exists() for key in tasks)
    options.require_empty(out, search["overwrite"] or is_resumed)
    plan = make_plan(descriptor, settings, Registry(plugins))
    chosen = SearchOptions(
        pool=built_in_pool,
        candidates=[line for line in map(str.strip, candidates) if line and line[0] != "#"] if candidates else None,
        shortlist=None if plain else shortlist,
        trial_settings=_differences(plan, make_plan(descriptor, settings | trial_settings, plan.registry)),
        **search,
    )
    provenance = Provenance([path.resolve().name for path in gold], licence)
    selections = select_features(plan, read_gold(gold, plan.registry, reading, trees), out, provenance, tasks, chosen)
    for key, selection in selections.items():
        counts = f"{len(selection.features)} of {selection.candidates} features, after {selection.fits} fits"
        click.echo(f"{key}: {selection.score:.4f} with {counts}")
        click.echo("".join(f"  {name}\n" for name in selection.features), nl=False)
        if not selection.finished:
            click.echo("Time ran out. Give the same command again to go on from here.")
    click.echo(f"Use it with: chronocas train GOLD -d {out} -o DIR, or chronocas run -d {out}")


def _differences(plan: Plan, other: Plan) -> dict[str, dict[str, Any]]:
    return {
        step.key: {name: value for name, value in vars(changed.config).items() if value != getattr(step.config, name)}
        for step, changed in zip(plan.steps, other.steps, strict=True)
        if step.config
    }
