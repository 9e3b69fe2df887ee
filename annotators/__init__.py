"""The built-in annotators."""
