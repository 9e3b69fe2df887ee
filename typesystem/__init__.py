"""The UIMA types, their names, and typed access to a CAS."""
