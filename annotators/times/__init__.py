"""Finding times, and working out their values."""
