"""Turn clinical notes into dated patient timelines."""
