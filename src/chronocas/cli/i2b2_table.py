"""`chronocas i2b2-table`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from chronocas.annotators.learning.pool import built_in_pool
from chronocas.cli import options
from chronocas.engine.evaluation.i2b2_tables import Row, table_4, table_5
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import make_plan
from chronocas.engine.registry import Registry
from chronocas.engine.training.train import Provenance, train


@click.command("i2b2-table")
@click.argument("table", type=click.Choice(["4", "5"]))
@options.gold
@click.option(
    "--train",
    "training",
    multiple=True,
    type=options.existing_path,
    help="Train on these notes first. Table 5 needs them; without them, Table 4 scores the pipeline as it is.",
)
@click.option("-d", "--descriptor", default="i2b2", show_default=True, help="A built-in pipeline, or a descriptor.")
@options.settings
@options.plugins
def command(
    table: str,
    gold: tuple[Path, ...],
    training: tuple[Path, ...],
    descriptor: str,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
) -> None:
    """Print the i2b2 paper's Table 4 (all scores) or 5 (event features), as measured on these test notes."""
    if table == "5" and not training:
        raise click.UsageError("Table 5 trains a model for each row, so it needs --train.")
    plan = make_plan(descriptor, settings, Registry(plugins))
    test, lessons = (list(read_inputs(paths, plan.registry)) if paths else [] for paths in (gold, training))
    if table == "5":
        rows = list(table_5(plan, lessons, test, built_in_pool))
    else:
        with TemporaryDirectory() as folder:
            if lessons:
                train(plan, lessons, Path(folder), Provenance([]))
                plan = make_plan(Path(folder), registry=plan.registry)
            rows = list(table_4(Pipeline(plan), test))
    click.echo("\n".join(_markdown(rows)))


def _markdown(rows: Iterable[Row]) -> Iterator[str]:
    yield f"| {'':34} | {'P / R / F1':21} | {'The paper':21} |"
    yield f"|{'-' * 36}|{'-' * 23}|{'-' * 23}|"
    for row in rows:
        ours, paper = (" / ".join(f"{figure:.3f}" for figure in figures) for figures in (row.ours, row.paper))
        yield f"| {row.name:34} | {ours or 'n/a':21} | {paper:21} |"
