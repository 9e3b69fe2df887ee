"""Feature selection: the screened search against the plain algorithm, and both against using every candidate.

Usage: python benchmarks/selection.py TASK TRAINING TEST [--notes N] [--max-features N] [--no-plain] [--set NAME=VALUE]
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from chronocas.annotators.learning.pool import built_in_pool
from chronocas.cli import options
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.plan import make_plan
from chronocas.engine.training.corpus import GoldCorpus
from chronocas.engine.training.selection.candidates import with_features
from chronocas.engine.training.selection.select import SearchOptions, candidate_features, select_features
from chronocas.engine.training.train import Provenance


@click.command()
@click.argument("key")
@click.argument("training", type=options.existing_path)
@click.argument("test", type=options.existing_path)
@click.option("--notes", type=int, help="Use only the first training notes.")
@click.option("--max-features", "most", type=int)
@click.option("--plain/--no-plain", default=True)
@click.option("-d", "--descriptor", default="i2b2")
@options.settings
def main(
    key: str,
    training: Path,
    test: Path,
    notes: int | None,
    most: int | None,
    plain: bool,
    descriptor: str,
    settings: dict[str, str],
) -> None:
    plan = make_plan(descriptor, settings)
    step = plan.step(key)
    sources = list(read_inputs([training], plan.registry))[:notes]
    corpora = [GoldCorpus(plan, sources), GoldCorpus(plan, read_inputs([test], plan.registry))]
    for earlier in plan.steps[: plan.steps.index(step)]:
        for corpus in corpora:
            corpus.advance(earlier)
    candidates = candidate_features(plan, step, corpora[0].cases[0], SearchOptions(pool=built_in_pool))
    task = step.annotator.task(with_features(step, candidates).config)
    examples = [corpus.examples(step, task) for corpus in corpora]

    def report(name: str, features: list[str], cost: str = "") -> None:
        print(f"{name}: {len(features)} features, {task.test(features, *examples).score:.4f} on unseen notes{cost}")

    report("all candidates", [feature.name for feature in candidates])
    for name, shortlist in [("screened", 6), ("plain", None)][: 1 + plain]:
        search = SearchOptions(pool=built_in_pool, shortlist=shortlist, most=most)
        started = time.process_time()
        with TemporaryDirectory() as folder:
            found = select_features(plan, sources, Path(folder), Provenance([]), [key], search)[key]
        seconds = time.process_time() - started
        report(name, found.features, f", {found.score:.4f} in the folds, {found.fits} fits, {seconds:.0f} s of CPU")


if __name__ == "__main__":
    main()
