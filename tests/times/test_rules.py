"""Every rule's examples, in the note that the Rule class describes."""

import re

import pytest
from building import segmented

from chronocas.annotators.times.candidates import TimeRules
from chronocas.annotators.times.normalizer import TimeNormalizer
from chronocas.annotators.times.rules import RULES
from chronocas.typesystem.access import add, offsets, select
from chronocas.typesystem.names import TIME_CANDIDATE, TIMEX

STORY = "He had a colectomy on 3/9/2021 and was discharged on 3/15/2021. He was seen on 3/10/2021.\n\n"
DATES = {"note_date": "2021-03-16", "admission_date": "2021-03-08", "birth_date": "2021-02-20"}


@pytest.mark.parametrize(
    ("rule", "example", "value"),
    [pytest.param(rule, *example, id=example[0]) for rule in RULES for example in rule.examples.items()],
)
def test_example(rule, example, value):
    before, phrase, after = re.split(r"[][]", example) if "[" in example else ("", example, "")
    cas = segmented(STORY + before + phrase + after, **DATES)
    TimeRules(TimeRules.Config()).process(cas)
    for candidate in select(cas, TIME_CANDIDATE):
        add(cas, TIMEX, *offsets(candidate), timexType=candidate.kind)
    TimeNormalizer(TimeNormalizer.Config()).process(cas)

    found = select(cas, TIME_CANDIDATE)[3:]
    assert [(candidate.get_covered_text(), candidate.rule) for candidate in found] == [(phrase, rule.name)]
    assert select(cas, TIMEX)[-1].value == value


def test_every_rule_has_examples_and_its_own_name():
    assert all(rule.examples for rule in RULES)
    assert len({rule.name for rule in RULES}) == len(RULES)
