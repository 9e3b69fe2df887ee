"""Scripts that build the shipped resources. They run from a checkout, and are not in the wheel."""
