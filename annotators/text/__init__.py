"""Sections, tokens and sentences."""
