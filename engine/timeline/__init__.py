"""Each patient's timeline: which events belong on it, which mentions are one event, and how it is written."""
