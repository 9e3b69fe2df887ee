"""`chronocas new-step`."""

from pathlib import Path

import click

from chronocas.cli import new_files, options
from chronocas.engine.descriptor.catalogue import class_descriptor
from chronocas.engine.descriptor.composing import Composition
from chronocas.engine.descriptor.types import merge_types
from chronocas.engine.descriptor.writer import write_step
from chronocas.engine.registry import Registry


@click.command("new-step")
@click.argument("annotator")
@new_files.out
@click.option("--types", multiple=True, type=options.existing_file, help="A UIMA type system file to import.")
@options.settings
@options.plugins
@new_files.overwrite
def command(
    annotator: str,
    out: Path,
    types: tuple[Path, ...],
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    overwrite: bool,
) -> None:
    """Write a primitive descriptor from an annotator's class.

    ANNOTATOR is a registered name, FILE.py, FILE.py:CLASS or MODULE:CLASS.
    """
    new_files.require_new([out], overwrite)
    registry = Registry(plugins)
    descriptor = class_descriptor(annotator, registry, types)
    routes = {name if "/" in name else f"{descriptor.name}/{name}": value for name, value in settings.items()}
    plan = Composition(descriptor, registry).plan(routes)
    merge_types(plan.types)
    with new_files.writing(out):
        write_step(out, plan.steps[0])
    for declared in (described for described in descriptor.types if described.place == descriptor.place):
        features = f", with the String features {', '.join(declared.features)}" if declared.features else ""
        click.echo(f"Declared {declared.name}{features}.")
    click.echo(f"Wrote {out}. Use it with: chronocas new-pipeline --add {out} -o pipeline.xml")
