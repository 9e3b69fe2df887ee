"""Apache cTAKES: using what it found, and writing our findings in its types."""
