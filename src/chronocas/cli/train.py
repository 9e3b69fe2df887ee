"""`chronocas train`."""

from pathlib import Path

import click

from chronocas.annotators.learning.adaptation import adapted
from chronocas.cli import options
from chronocas.cli.trees import read_gold
from chronocas.engine.formats.base import ReadOptions
from chronocas.engine.plan import Plan, make_plan
from chronocas.engine.registry import Registry
from chronocas.engine.training.train import Provenance, train

_FEW_NOTES = 200


@click.command("train")
@options.gold
@options.descriptor
@options.out
@click.option("--adapt", is_flag=True, help="Add to what the models already know, instead of starting afresh.")
@click.option("--task", "tasks", multiple=True, callback=options.comma_list, help="Train only these steps.")
@options.training_options
def command(
    gold: tuple[Path, ...],
    descriptor: str,
    out: Path,
    adapt: bool,
    tasks: list[str],
    licence: str,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    overwrite: bool,
    reading: ReadOptions,
    trees: Path | None,
) -> None:
    """Train a pipeline's models on labelled notes.

    For a few dozen corrected notes, give --adapt. Without it, the new models know only what GOLD teaches.
    """
    options.require_empty(out, overwrite)
    plan = make_plan(descriptor, settings, Registry(plugins))
    provenance = Provenance([path.resolve().name for path in gold], licence)
    sources = list(read_gold(gold, plan.registry, reading, trees))
    trained = train(plan, sources, out, provenance, tasks, adapted if adapt else None)
    click.echo(f"{'Adapted' if adapt else 'Trained'} {', '.join(trained)}. Use it with: chronocas run -d {out}")
    if not adapt and len(sources) < _FEW_NOTES and _had_models(plan, trained):
        click.echo(
            f"Warning: these models know only these {len(sources)} notes, so they may be much worse than those of "
            f'"{descriptor}". To add the notes to what those know, repeat the command with --adapt --overwrite.',
            err=True,
        )


def _had_models(plan: Plan, keys: list[str]) -> bool:
    return any(plan.step(key).config.model.exists() for key in keys)
