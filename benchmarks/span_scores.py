"""How often the recommender's spans are exactly right at each score, on the held-out, model-labelled notes.

python benchmarks/span_scores.py ../shared/data
"""

import argparse
from bisect import bisect_right
from collections import defaultdict
from pathlib import Path
from statistics import mean

import chronocas
from chronocas.engine.conversion import to_cas
from chronocas.resources.recipes.corpus import labelled_notes
from chronocas.server.findings import Finder
from chronocas.typesystem.access import offsets
from chronocas.typesystem.names import EVENT, TIMEX

BANDS = (0, 0.5, 0.7, 0.9)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    notes = labelled_notes(parser.parse_args().data, "held-out")
    engine = chronocas.load()
    for source in (Finder(EVENT, "eventType"), Finder(TIMEX, "timexType")):
        bands = defaultdict(list)
        for labelled in (to_cas(note, engine.typesystem) for note in notes):
            gold = set(map(offsets, labelled.select(source.type_name)))
            for found in source.findings(engine, labelled):
                if found.score is not None:
                    band = BANDS[bisect_right(BANDS, found.score) - 1]
                    bands[band].append((found.score, offsets(found.annotation) in gold))
        for band, results in sorted(bands.items()):
            score, right = (mean(column) for column in zip(*results, strict=True))
            print(f"{source.type_name} from {band}: {len(results)} spans, mean score {score:.2f}, right {right:.2f}")


if __name__ == "__main__":
    main()
