"""Learning models from gold notes."""
