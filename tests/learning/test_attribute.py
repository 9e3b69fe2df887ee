from pathlib import Path

from building import segmented

from chronocas.annotators.events.attributes import Polarity
from chronocas.annotators.learning.attribute import AttributeConfig
from chronocas.engine.features import span_feature
from chronocas.typesystem.access import add
from chronocas.typesystem.names import EVENT


def test_a_feature_cannot_see_the_label_that_is_being_learned():
    @span_feature()
    def peek(span):
        return [str(span.annotation.polarity)]

    cas = segmented("No fever.")
    event = add(cas, EVENT, 3, 8, polarity="NEG")
    examples = Polarity.task(AttributeConfig(model=Path(), features=(peek(),))).examples(cas)
    assert (examples.values["peek"].values, examples.labels, event.polarity) == (["None"], ["NEG"], "NEG")
