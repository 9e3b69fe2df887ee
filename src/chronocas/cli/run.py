"""`chronocas run`."""

import json
from pathlib import Path

import click

from chronocas.cli import options
from chronocas.engine.conversion import to_note
from chronocas.engine.files import atomic
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import make_plan
from chronocas.engine.records import to_record
from chronocas.engine.registry import Registry


@click.command("run")
@click.argument("inputs", nargs=-1, required=True, type=options.existing_path)
@options.out
@options.descriptor
@click.option("--to", type=click.Choice(["jsonl"]), default="jsonl")
@options.settings
@options.plugins
def command(
    inputs: tuple[Path, ...], out: Path, descriptor: str, to: str, settings: dict[str, str], plugins: tuple[Path, ...]
) -> None:
    """Annotate notes."""
    plan = make_plan(descriptor, settings, Registry(plugins))
    pipeline = Pipeline(plan)
    with atomic(out / "annotations.jsonl") as scratch, scratch.open("w") as file:
        for source in read_inputs(inputs, plan.registry):
            cas = source.load(plan.typesystem)
            pipeline.process(cas)
            record = to_record(to_note(cas))
            record |= {layer: record[layer] or [] for layer in ("events", "times", "links")}
            file.write(json.dumps(record) + "\n")
