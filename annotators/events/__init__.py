"""Events and their attributes."""
