"""Choosing a task's features by cross-validation."""
