"""The lexicon: building one from vocabularies, and finding its terms in notes."""
