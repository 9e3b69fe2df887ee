"""`chronocas train`."""

from pathlib import Path

import click

from chronocas.cli import options
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.plan import make_plan
from chronocas.engine.registry import Registry
from chronocas.engine.training.train import Provenance, train


@click.command("train")
@options.gold
@options.descriptor
@options.out
@click.option("--task", "tasks", multiple=True, callback=options.comma_list, help="Train only these steps.")
@click.option("--licence", default="Not stated", help="The licence to record in the models.")
@options.settings
@options.plugins
@options.overwrite
def command(
    gold: tuple[Path, ...],
    descriptor: str,
    out: Path,
    tasks: list[str],
    licence: str,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    overwrite: bool,
) -> None:
    """Train a pipeline's models on labelled notes."""
    options.require_empty(out, overwrite)
    plan = make_plan(descriptor, settings, Registry(plugins))
    provenance = Provenance([path.resolve().name for path in gold], licence)
    trained = train(plan, read_inputs(gold, plan.registry), out, provenance, tasks)
    click.echo(f"Trained {', '.join(trained)}. Use it with: chronocas run -d {out}")
