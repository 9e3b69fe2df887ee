"""Comparing notes with their gold, and adding up the scores."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chronocas.engine.errors import ChronocasError
from chronocas.engine.evaluation.links import closure_score, triples
from chronocas.engine.evaluation.scores import Score
from chronocas.engine.evaluation.spans import Mention, is_exact, match, same_value, span_scores
from chronocas.engine.notes import Note

_ATTRIBUTES = {
    "event": "category polarity modality experiencer doc_time_rel contextual_modality thyme_type date",
    "time": "kind value mod",
}


class Mistake(NamedTuple):
    """It has offsets and labels, and no text of the note."""

    note_id: str
    subject: str
    place: str
    gold: str | None
    found: str | None


@dataclass
class Report:
    """A layer or an attribute is scored only where the gold has it. With `merged`, links are read as i2b2's three."""

    merged: bool = False
    notes: int = 0
    scores: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    accuracies: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    mistakes: list[Mistake] = field(default_factory=list)

    def add(self, found: Note, gold: Note) -> None:
        if found.text != gold.text:
            raise ChronocasError("other-text", f'The result for "{gold.note_id}" has another text than its gold.')
        self.notes += 1
        if gold.events is not None:
            self._add_mentions(gold.note_id, "event", found.events or [], gold.events)
        if gold.times is not None:
            self._add_mentions(gold.note_id, "time", found.times or [], gold.times)
        if gold.links is not None:
            self._add_links(found, gold)

    def as_dict(self) -> dict[str, Any]:
        return {
            "notes": self.notes,
            "scores": {
                name: {"precision": s.precision, "recall": s.recall, "f1": s.f1, "gold": s.gold}
                for name, s in self.scores.items()
            },
            "accuracies": {name: {"accuracy": s.recall, "gold": s.gold} for name, s in self.accuracies.items()},
        }

    def _add_mentions(self, note_id: str, layer: str, found: list[Mention], gold: list[Mention]) -> None:
        for scheme, score in span_scores(found, gold).items():
            self.scores[f"{layer} {scheme}"] += score
        for ours, theirs in zip(found, match(found, gold), strict=True):
            if theirs is None:
                self.mistakes.append(Mistake(note_id, layer, _place(ours), None, _place(ours)))
        for theirs, counterpart in zip(gold, match(gold, found), strict=True):
            if not is_exact(theirs, counterpart):
                found_place = _place(counterpart) if counterpart else None
                self.mistakes.append(Mistake(note_id, layer, _place(theirs), _place(theirs), found_place))
            for name in _ATTRIBUTES[layer].split() if counterpart else ():
                if (wanted := getattr(theirs, name)) is not None:
                    is_right = same_value(given := getattr(counterpart, name), wanted)
                    self.accuracies[f"{layer} {name}"] += Score(recalled=is_right, gold=1)
                    if not is_right:
                        self.mistakes.append(Mistake(note_id, f"{layer} {name}", _place(theirs), wanted, given))

    def _add_links(self, found: Note, gold: Note) -> None:
        """A link's ends are named by the place of the gold mention that they match."""
        gold_names = _names(gold.events, gold.events) | _names(gold.times, gold.times)
        found_names = _names(found.events, gold.events) | _names(found.times, gold.times)
        ours = triples(found.links or (), found_names, self.merged)
        theirs = triples(gold.links or (), gold_names, self.merged)
        self.scores["link direct"] += Score.of_sets(set(ours), set(theirs))
        self.scores["link closure"] += closure_score(ours, theirs)
        for relation in sorted({link[1] for link in (*ours, *theirs)}):
            sides = [{link for link in side if link[1] == relation} for side in (ours, theirs)]
            self.scores[f"link direct {relation}"] += Score.of_sets(*sides)
        for source, relation, target in sorted(set(theirs) - set(ours)):
            self.mistakes.append(Mistake(gold.note_id, "link", f"{source} to {target}", relation, None))
        for source, relation, target in sorted(set(ours) - set(theirs)):
            self.mistakes.append(Mistake(gold.note_id, "link", f"{source} to {target}", None, relation))


def _place(mention: Mention) -> str:
    return f"{mention.begin}-{mention.end}"


def _names(mentions: list[Mention] | None, gold: list[Mention] | None) -> dict[str, str]:
    matches = zip(mentions or [], match(mentions or [], gold or []), strict=True)
    return {ours.id: f"{type(ours).__name__.lower()} {_place(theirs or ours)}" for ours, theirs in matches}
