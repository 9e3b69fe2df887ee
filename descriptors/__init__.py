"""The built-in UIMA descriptors."""
