"""Temporal links, and the dates that follow from them."""
