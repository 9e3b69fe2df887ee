"""The experiment behind Table 1 of Miller et al. (2013): which systems find CONTAINS between times and events."""
