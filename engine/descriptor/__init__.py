"""UIMA descriptors: reading, flattening and writing them."""
