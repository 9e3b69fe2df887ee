"""`chronocas new-pipeline`."""

from collections.abc import Callable
from pathlib import Path

import click

from chronocas.cli import new_files, options
from chronocas.engine.descriptor.composing import Composition
from chronocas.engine.descriptor.paths import find_descriptor
from chronocas.engine.descriptor.reader import read_descriptor
from chronocas.engine.descriptor.writer import new_primitive, write_steps
from chronocas.engine.errors import ChronocasError
from chronocas.engine.provenance import models_of
from chronocas.engine.registry import Registry

Pairs = list[tuple[str, str]]


def _keyed_option(name: str, value: str, purpose: str) -> Callable[[options.Command], options.Command]:
    def pairs(context: click.Context, option: click.Parameter, written: tuple[str, ...]) -> Pairs:
        """A key may be given twice."""
        return [pair for each in written for pair in options.name_value_pairs(context, option, (each,)).items()]

    return click.option(name, multiple=True, metavar=f"KEY={value}", callback=pairs, help=purpose)


@click.command("new-pipeline")
@options.descriptor
@new_files.out
@click.option("--add", multiple=True, metavar="STEP", help="Add a step at the end.")
@_keyed_option("--before", "STEP", "Add a step before another.")
@_keyed_option("--after", "STEP", "Add a step after another.")
@_keyed_option("--swap", "STEP", "Put a step in another's place.")
@click.option("--remove", multiple=True, metavar="KEY,...", callback=options.comma_list, help="Leave steps out.")
@_keyed_option("--feature", "EXPRESSION", "Give a step one more feature. It must then be trained.")
@options.settings
@options.plugins
@new_files.overwrite
def command(
    descriptor: str,
    out: Path,
    add: tuple[str, ...],
    before: Pairs,
    after: Pairs,
    swap: Pairs,
    remove: list[str],
    feature: Pairs,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    overwrite: bool,
) -> None:
    """Write a pipeline with steps added, swapped or removed.

    A KEY names a step of the pipeline, as `describe` lists them. A STEP is a descriptor, an annotator's name, FILE.py,
    FILE.py:CLASS or MODULE:CLASS. Nothing is written unless every step gets what it needs.
    """
    base = read_descriptor(find_descriptor(descriptor))
    composition = Composition(base, Registry(plugins))
    for key in remove:
        composition.remove(key)
    for key, step in swap:
        composition.swap(key, step)
    for step in add:
        composition.add(step)
    for key, step in before:
        composition.add(step, before=key)
    for key, step in reversed(after):  # So that two after one key keep their order.
        composition.add(step, after=key)
    for key, expression in feature:
        composition.add_feature(key, expression)
    plan = composition.checked_plan(settings, out)

    if any(step.delegate.descriptor.place.path.resolve() == out.resolve() for step in plan.steps):
        raise ChronocasError("output-exists", f"{out} describes one of the steps. Choose another name.")
    new_files.require_new([out, *filter(None, (new_primitive(out, step) for step in plan.steps))], overwrite)
    with new_files.writing(out):
        write_steps(out, out.stem, f"Made from {base.name}.", plan.steps, base.inputs)
    untrained = [model.key for model in models_of(plan.steps) if model.problem]
    if untrained:
        training = f"chronocas train GOLD -d {out} --task {','.join(untrained)} -o DIR"
        click.echo(
            f"Wrote {out}. Some models are missing or do not fit, as `describe` shows. To train them:\n{training}"
        )
    else:
        click.echo(f"Wrote {out}. Use it with: chronocas run -d {out}")
