"""Features and learners that the annotators share."""
