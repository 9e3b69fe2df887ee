"""Links that need no model, to be reported beside those of one."""

from dataclasses import replace
from itertools import pairwise

from chronocas.engine.notes import Event, Link, Note, Time


def chained(note: Note, relation: str = "BEFORE") -> Note:
    """The note with each event or time linked to the next. With BEFORE, this takes the text's order for time's."""
    mentions: list[Event | Time] = [*(note.events or ()), *(note.times or ())]
    mentions.sort(key=lambda mention: (mention.begin, mention.end))
    return replace(note, links=[Link(first.id, relation, second.id) for first, second in pairwise(mentions)])
