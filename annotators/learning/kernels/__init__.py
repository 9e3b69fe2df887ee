"""SVMs with tree kernels, feature kernels and their composites (Miller et al., 2013, section 3.1)."""
