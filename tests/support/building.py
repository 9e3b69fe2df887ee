"""Shorthands for making notes and descriptors in tests."""

from functools import cache

import chronocas
from chronocas.engine.conversion import to_cas
from chronocas.engine.notes import Note
from chronocas.typesystem.access import select


@cache
def engine(descriptor="clinical"):
    return chronocas.load(descriptor)


def segmented(text, **fields):
    segmenter = engine("chronocas.descriptors.Segmentation")
    return segmenter.process(to_cas(Note("n", text, **fields), segmenter.typesystem))


def covered(cas, type_name):
    return [annotation.get_covered_text() for annotation in select(cas, type_name)]


def descriptor_xml(body, about="", after=""):
    return (
        '<analysisEngineDescription xmlns="http://uima.apache.org/resourceSpecifier">\n'
        "<frameworkImplementation>org.apache.uima.python</frameworkImplementation>\n"
        f"{body}\n<analysisEngineMetaData><name>Test</name>\n{about}\n</analysisEngineMetaData>\n{after}\n"
        "</analysisEngineDescription>"
    )


def primitive_xml(implementation, about="", after=""):
    body = f"<primitive>true</primitive><annotatorImplementationName>{implementation}</annotatorImplementationName>"
    return descriptor_xml(body, about, after)


def aggregate_xml(delegates, about="", after="", flow=None):
    """`delegates` maps each key to a file's location, or to the name of a built-in descriptor."""
    imports = "".join(
        f'<delegateAnalysisEngine key="{key}"><import '
        + (f'location="{source}"' if source.endswith(".xml") else f'name="chronocas.descriptors.{source}"')
        + "/></delegateAnalysisEngine>"
        for key, source in delegates.items()
    )
    nodes = "".join(f"<node>{key}</node>" for key in flow or delegates)
    return descriptor_xml(
        f"<primitive>false</primitive><delegateAnalysisEngineSpecifiers>{imports}</delegateAnalysisEngineSpecifiers>",
        f"{about}<flowConstraints><fixedFlow>{nodes}</fixedFlow></flowConstraints>",
        after,
    )
