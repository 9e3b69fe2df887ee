"""Running a plan's annotators over a CAS."""

from collections.abc import Iterable

from cassis import Cas

from chronocas.engine.annotator import Annotator
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.engine.faults import type_and_place
from chronocas.engine.plan import Plan, Step
from chronocas.typesystem.access import clear_layer, has_layer, mark_layer
from chronocas.typesystem.names import EVENT, LINK, TIMEX

LONGEST_NOTE = 2_000_000  # Characters.
_RESULTS = frozenset({EVENT, TIMEX, LINK})


class Pipeline:
    """Loaded annotators. One pipeline may be used by several threads at once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.annotators = [(step, step.load()) for step in plan.steps]

    def process(self, cas: Cas, replace: bool = False) -> list[str]:
        """Annotate in place, and return the keys of the steps that were skipped because their work came with it."""
        check_length(cas.sofa_string)
        if replace:
            clear_provided(cas, self.plan.steps)
        given = given_layers(cas, self.plan.steps)
        document = Document(cas)
        with document.shared():
            for step, annotator in self.annotators:
                if given.isdisjoint(step.provided_types):
                    run_step(step, annotator, cas)
                    document.forget(step.provides)
        for name in sorted(name for step in self.plan.steps for name in step.provided_types & _RESULTS):
            mark_layer(cas, name)
        return [step.key for step in self.plan.steps if not given.isdisjoint(step.provided_types)]


def check_length(text: str) -> None:
    if len(text) > LONGEST_NOTE:
        raise ChronocasError(
            "too-long", f"It has {len(text):,} characters, and the limit is {LONGEST_NOTE:,}. Split it."
        )


def given_layers(cas: Cas, steps: Iterable[Step]) -> set[str]:
    """Which of the types that these steps add or fill in are already there."""
    types = {name.partition(":")[0] for step in steps for name in step.provides}
    return {name for name in types if has_layer(cas, name)}


def clear_provided(cas: Cas, steps: Iterable[Step]) -> None:
    for name in sorted({name for step in steps for name in step.provides}):
        type_name, _, feature = name.partition(":")
        if feature:
            for annotation in cas.select(type_name):
                annotation[feature] = None
        else:
            clear_layer(cas, type_name)


def run_step(step: Step, annotator: Annotator, cas: Cas) -> None:
    try:
        annotator.process(cas)
    except ChronocasError:
        raise
    except Exception as error:
        problem = f'"{step.key}" ({type(annotator).__name__}) raised {type_and_place(error)}.'
        raise ChronocasError("annotator-failed", problem) from error
