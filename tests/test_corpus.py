"""The model-labelled corpus is consistent."""

from chronocas.resources.recipes.corpus import labelled_notes


def test_every_note_parses_once_and_held_out_notes_are_not_trained_on():
    """Reading checks each label's form, its date, and that both ends of each link exist."""
    train, held_out = (labelled_notes(None, split) for split in ("train", "held-out"))
    ids = [note.note_id for note in train + held_out]
    assert len(set(ids)) == len(ids) > 1000
    assert {note.text for note in train}.isdisjoint(note.text for note in held_out)
