"""`chronocas new-step`."""

from collections.abc import Iterable
from pathlib import Path

import click

from chronocas.cli import options
from chronocas.engine.descriptor.catalogue import class_descriptor
from chronocas.engine.descriptor.composing import Composition
from chronocas.engine.descriptor.types import merge_types
from chronocas.engine.descriptor.writer import write_step
from chronocas.engine.errors import ChronocasError
from chronocas.engine.registry import Registry

out_file = click.option(
    "-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The .xml file to write."
)
overwrite = click.option("--overwrite", is_flag=True, help="Replace the file if it exists.")


@click.command("new-step")
@click.argument("annotator")
@out_file
@click.option("--types", multiple=True, type=options.existing_file, help="A UIMA type system file to import.")
@options.settings
@options.plugins
@overwrite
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
    require_new([out], overwrite)
    registry = Registry(plugins)
    descriptor = class_descriptor(annotator, registry, types)
    routes = {name if "/" in name else f"{descriptor.name}/{name}": value for name, value in settings.items()}
    plan = Composition(descriptor, registry).plan(routes)
    merge_types(plan.types)
    write_step(out, plan.steps[0])
    for declared in (described for described in descriptor.types if described.place == descriptor.place):
        features = f", with the String features {', '.join(declared.features)}" if declared.features else ""
        click.echo(f"Declared {declared.name}{features}.")
    click.echo(f"Wrote {out}. Use it with: chronocas new-pipeline --add {out} -o pipeline.xml")


def require_new(paths: Iterable[Path], overwrite: bool) -> None:
    for path in paths:
        if path.suffix != ".xml":
            raise click.BadParameter("name a file that ends in .xml", param_hint="--out")
        if path.exists() and not overwrite:
            raise ChronocasError("output-exists", f"{path} exists. Choose another name, or give --overwrite.")
