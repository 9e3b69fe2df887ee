"""INCEpTION: writing a project to correct, and reading the corrections from its export."""
