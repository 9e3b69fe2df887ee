"""Anafora stand-off XML, in which THYME is distributed: DOC/DOC.SCHEMA.ANNOTATOR.completed.xml beside DOC/DOC."""
