"""The attributes of times that SVMs decide."""

from chronocas.annotators.learning.attribute import AttributeClassifier
from chronocas.typesystem.names import TIMEX


class TimeKind(AttributeClassifier, fills=(TIMEX, "timexType")):
    """Tell dates, clock times, durations, frequencies, counts and words such as "postoperatively" apart."""


class TimeMod(AttributeClassifier, fills=(TIMEX, "mod")):
    """Tell exact times from approximate ones, from bounds, and from the start, middle or end of a period."""
