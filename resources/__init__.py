"""Models, the lexicon, word clusters, rule tables and example notes."""
