"""Weights for the `thyme` pipeline of chronocas. They were trained on E3C, and are for non-commercial use only."""
