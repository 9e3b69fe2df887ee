"""Rebuild the shipped models, clusters and lexicon, in place, from the corpora."""

import logging
from pathlib import Path

import click

from chronocas.resources.recipes import clinical, clusters, i2b2, lexicon, syntax, thyme, times


def build_teacher(data: Path) -> None:
    from chronocas.resources.recipes import teacher  # Only this part needs the extra.

    teacher.build(data)


# Each part reads what those above it have built.
PARTS = {
    "clusters": clusters.build,
    "lexicon": lexicon.build,
    "syntax": syntax.build,
    "teacher": build_teacher,
    "events": clinical.build_events,
    "times": times.build,
    "statuses": clinical.build_statuses,
    "links": clinical.build_links,
    "i2b2": i2b2.build,
    "thyme": thyme.build,
}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    logging.basicConfig(format="%(message)s", level=logging.INFO)
    for name, build in PARTS.items():
        if name in parts or not parts:
            build(data)


if __name__ == "__main__":
    main()
