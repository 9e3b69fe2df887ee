"""Running a pipeline over a corpus: workers, the journal, and the output folder."""
