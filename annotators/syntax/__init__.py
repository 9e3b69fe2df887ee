"""Parts of speech, lemmas, chunks and trees."""
