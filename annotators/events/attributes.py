"""The attributes of events. Each has its own SVM, and so its own features."""

from collections.abc import Mapping, Sequence

from chronocas.annotators.learning.attribute import AttributeClassifier
from chronocas.annotators.learning.svm import Extracted
from chronocas.engine.document import Span
from chronocas.typesystem.names import EVENT


class Category(AttributeClassifier, fills=(EVENT, "eventType")):
    """Tell problems, tests, treatments, departments, evidentials and occurrences apart."""


class Polarity(AttributeClassifier, fills=(EVENT, "polarity")):
    """Tell negated events from affirmed ones."""


class Modality(AttributeClassifier, fills=(EVENT, "modality")):
    """Tell factual, possible, conditional and proposed events apart."""


class Experiencer(AttributeClassifier, fills=(EVENT, "experiencer")):
    """Tell the patient's events from those of other people."""


class DocTimeRel(AttributeClassifier, fills=(EVENT, "docTimeRel")):
    """Place each event before, during or after the writing of the note."""


class ContextualModality(AttributeClassifier, fills=(EVENT, "contextualModality")):
    """Tell THYME's actual, hedged, hypothetical and generic events apart."""


class ThymeType(AttributeClassifier, fills=(EVENT, "thymeType")):
    """Tell THYME's aspectual and evidential events from the rest."""


class Encounter(AttributeClassifier, fills=(EVENT, "encounter")):
    """Find the events of the day of the visit, admission or discharge that no phrase dates."""

    def fill(self, spans: Sequence[Span], values: Mapping[str, Extracted]) -> None:
        chances = self.svm.probabilities(values, len(spans))
        for span, best, chance in zip(
            spans, chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist(), strict=True
        ):
            if not span.annotation.encounter:
                span.annotation.encounter = self.svm.labels[best]
                span.annotation.encounterConfidence = round(chance, 3)
