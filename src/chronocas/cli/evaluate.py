"""`chronocas evaluate`."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click
from tqdm import tqdm

from chronocas.cli import anafora_scores, options
from chronocas.cli.trees import beside_trees, read_gold
from chronocas.engine.conversion import to_note
from chronocas.engine.errors import ChronocasError
from chronocas.engine.evaluation.evaluate import GIVABLE, answers
from chronocas.engine.evaluation.report import Mistake, Report
from chronocas.engine.formats.anafora.notes import note_items
from chronocas.engine.formats.base import ReadOptions, Source
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.formats.loading import load_named
from chronocas.engine.formats.spreadsheet import write_csv
from chronocas.engine.notes import Note
from chronocas.engine.pipeline import Pipeline
from chronocas.engine.plan import make_plan
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem


@click.command("evaluate")
@options.gold
@options.descriptor
@click.option("--system", type=options.existing_path, help="Score these results, instead of running a pipeline.")
@click.option("--given", multiple=True, callback=options.comma_list, help="Any of events, times and trees.")
@click.option("--merge-links", is_flag=True, help="Read every link as BEFORE, AFTER or OVERLAP, as i2b2 does.")
@click.option("--anafora", is_flag=True, help="Score as Clinical TempEval's anaforatools does.")
@click.option("--closure", is_flag=True, help="With --anafora, score the links under temporal closure.")
@click.option("--errors", type=click.Path(dir_okay=False, path_type=Path), help="List each error in this CSV file.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@options.settings
@options.plugins
@options.input_options
@options.trees
def command(
    gold: tuple[Path, ...],
    descriptor: str,
    system: Path | None,
    given: list[str],
    merge_links: bool,
    anafora: bool,
    closure: bool,
    errors: Path | None,
    as_json: bool,
    settings: dict[str, str],
    plugins: tuple[Path, ...],
    reading: ReadOptions,
    trees: Path | None,
) -> None:
    """Score a pipeline, or its results, against labelled notes."""
    if not set(given) <= GIVABLE.keys():
        raise click.BadParameter(f"choose from {', '.join(GIVABLE)}", param_hint="--given")
    if (merge_links or errors) if anafora else closure:
        raise click.UsageError("--closure needs --anafora, which goes with neither --merge-links nor --errors.")
    if system and (given or trees):
        raise click.UsageError("--system scores results as they are, so it goes with neither --given nor --trees.")
    registry = Registry(plugins)
    if system:
        pairs = _stored_answers(system, read_gold(gold, registry, reading, trees), registry)
    else:
        # The plan comes first, because a .py file that it names may offer the gold's format.
        pipeline = Pipeline(make_plan(descriptor, settings, registry))
        pairs = answers(pipeline, read_gold(gold, registry, reading, trees), [*given, "trees"] if trees else given)
    if anafora:
        if system:
            results = dict(anafora_scores.documents(read_inputs([system], registry)))
        else:
            results = {found.note_id: note_items(found, found.note_id) for found, _ in pairs}
        # These scores need no dates, and an Anafora file is scored as it is only if nothing is added to it.
        as_written = replace(beside_trees(reading, trees), metadata=None, date=None)
        expected_items = read_inputs(gold, registry, as_written, filter(None, [reading.metadata]))
        click.echo(anafora_scores.report(results, expected_items, closure, as_json))
        return
    report = Report(merged=merge_links)
    for found, expected in tqdm(pairs, unit=" notes", disable=None, leave=False):
        report.add(found, expected)
    if not report.scores:
        raise ChronocasError("no-gold", "No note has events, times or links to score against.")
    click.echo(json.dumps(report.as_dict(), indent=2) if as_json else "\n".join(_table(report)))
    if errors:
        write_csv(errors, Mistake._fields, report.mistakes)


def _stored_answers(system: Path, gold: Iterable[Source], registry: Registry) -> Iterator[tuple[Note, Note]]:
    def load(source: Source) -> Note:
        return to_note(load_named(source, default_typesystem()))

    # A run's folder holds the same notes in several formats, of which one is enough.
    paths = sorted(system.glob("annotations*.jsonl")) or sorted(system.glob("xmi")) or [system]
    results = {note.note_id: note for note in map(load, read_inputs(paths, registry))}
    for expected in map(load, gold):
        if expected.note_id not in results:
            raise ChronocasError("no-result", f'{system} has no result for "{expected.note_id}". Run that note too.')
        yield results[expected.note_id], expected


def _table(report: Report) -> Iterator[str]:
    yield f"{f'{report.notes} notes':28}{'precision':>10}{'recall':>8}{'F1':>7}{'gold':>8}"
    for name, score in report.scores.items():
        yield f"{name:28}{score.precision:10.3f}{score.recall:8.3f}{score.f1:7.3f}{score.gold:8}"
    if report.accuracies:
        yield f"\n{'On gold spans that were found':35}{'accuracy':>18}{'gold':>8}"
    for name, score in report.accuracies.items():
        yield f"{name:35}{score.recall:18.3f}{score.gold:8}"
