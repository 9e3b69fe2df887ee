"""Descriptors, plugins, the pipeline, and everything that reads or writes a corpus."""
