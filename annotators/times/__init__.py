"""Time expressions: finding them, and working out their values."""
