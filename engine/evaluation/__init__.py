"""Scoring results against gold notes."""
