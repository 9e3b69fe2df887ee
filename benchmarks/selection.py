"""Features on unseen notes: none, the descriptor's, all candidates, and those that a screened or plain search finds.

python benchmarks/selection.py TRAINING TEST --task KEY,... [--notes N] [--search screened] [--search plain]
"""

import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from chronocas.annotators.learning.pool import built_in_pool
from chronocas.cli import options
from chronocas.engine.formats.base import Source
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.plan import Plan, Step, make_plan
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.engine.training.selection.candidates import with_features
from chronocas.engine.training.selection.select import SearchOptions, candidate_features, select_features
from chronocas.engine.training.train import Provenance

SEARCHES = {"screened": SearchOptions(pool=built_in_pool), "plain": SearchOptions(pool=built_in_pool, shortlist=None)}


def timed_search(plan: Plan, step: Step, sources: Sequence[Source], name: str) -> list[str]:
    """The time is that of the whole command, from reading the notes to writing the model."""
    started = time.process_time()
    with TemporaryDirectory() as folder:
        found = select_features(plan, sources, Path(folder), Provenance([]), [step.key], SEARCHES[name])[step.key]
    seconds = time.process_time() - started
    print(f"{step.key}, {name} search: {found.fits} fits, {seconds:.1f} CPU-seconds, {found.score:.4f} in the folds")
    return found.features


def compare(plan: Plan, step: Step, corpora: Sequence[GoldCorpus], searched: dict[str, list[str]]) -> None:
    candidates = candidate_features(plan, step, corpora[0].cases[0], SEARCHES["screened"])
    task = step.annotator.task(with_features(step, candidates).config)
    examples = [corpus.examples(step, task) for corpus in corpora]
    lists = {"none": [], "the descriptor's": step.features, "all candidates": candidates}
    for name, features in ({name: [f.name for f in each] for name, each in lists.items()} | searched).items():
        score = task.test(features, *examples).score
        print(f"{step.key}, {name}: {len(features)} features, {score:.4f} on unseen notes", flush=True)


@click.command()
@click.argument("training", type=options.existing_path)
@click.argument("test", type=options.existing_path)
@click.option("--task", "tasks", required=True, multiple=True, callback=options.comma_list)
@click.option("--notes", type=int, help="Use only the first training notes.")
@click.option("--search", "searches", multiple=True, type=click.Choice(list(SEARCHES)))
@click.option("-d", "--descriptor", default="i2b2")
def main(training: Path, test: Path, tasks: list[str], notes: int | None, searches: list[str], descriptor: str) -> None:
    plan = make_plan(descriptor)
    sources = list(read_inputs([training], plan.registry))[:notes]
    corpora = [GoldCorpus(plan, sources), GoldCorpus(plan, read_inputs([test], plan.registry))]
    last = max(plan.steps.index(plan.step(key)) for key in tasks)
    for step in plan.steps[: last + 1]:
        if step.key in tasks:
            compare(plan, step, corpora, {name: timed_search(plan, step, sources, name) for name in searches})
        for corpus in corpora:
            corpus.advance(step)


if __name__ == "__main__":
    main()
