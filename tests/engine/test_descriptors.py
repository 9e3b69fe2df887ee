import pytest
from building import aggregate_xml, primitive_xml

import chronocas
from chronocas import ChronocasError
from chronocas.engine.descriptor.writer import write_steps
from chronocas.engine.plan import make_plan

PLUGIN = """
from dataclasses import dataclass
from pathlib import Path

class Marker:
    requires = provides = frozenset()

    @dataclass(frozen=True)
    class Config:
        size: int = 1
        words: Path | None = None

    def __init__(self, config):
        pass

    def process(self, cas):
        raise KeyError(cas.sofa_string)
"""


def declare(name="size", kind="Integer", overrides="", value=None):
    targets = f"<overrides><parameter>{overrides}</parameter></overrides>" if overrides else ""
    declared = f"<configurationParameter><name>{name}</name><type>{kind}</type>{targets}</configurationParameter>"
    setting = f"<nameValuePair><name>{name}</name><value>{value}</value></nameValuePair>" if value else ""
    return (
        f"<configurationParameters>{declared}</configurationParameters>"
        f"<configurationParameterSettings>{setting}</configurationParameterSettings>"
    )


def bind(key, url):
    return (
        "<resourceManagerConfiguration><externalResources><externalResource><name>list</name><fileResourceSpecifier>"
        f"<fileUrl>{url}</fileUrl></fileResourceSpecifier></externalResource></externalResources>"
        f"<externalResourceBindings><externalResourceBinding><key>{key}</key><resourceName>list</resourceName>"
        "</externalResourceBinding></externalResourceBindings></resourceManagerConfiguration>"
    )


def types(name, supertype="uima.tcas.Annotation", feature="amount", kind="uima.cas.String"):
    return (
        f"<typeSystemDescription><types><typeDescription><name>{name}</name><supertypeName>{supertype}</supertypeName>"
        f"<features><featureDescription><name>{feature}</name><rangeTypeName>{kind}</rangeTypeName>"
        "</featureDescription></features></typeDescription></types></typeSystemDescription>"
    )


@pytest.fixture
def folder(tmp_path):
    needs = (
        "<externalResourceDependencies><externalResourceDependency><key>words</key><optional>true</optional>"
        "</externalResourceDependency></externalResourceDependencies>"
    )
    (tmp_path / "marker.py").write_text(PLUGIN)
    (tmp_path / "marker.xml").write_text(
        primitive_xml("marker.py:Marker", declare(value="<integer>2</integer>"), needs)
    )
    inner = declare("inner", overrides="mark/size", value="<integer>3</integer>")
    (tmp_path / "inner.xml").write_text(aggregate_xml({"mark": "marker.xml"}, inner))
    return tmp_path


def plan_of(folder, xml, **settings):
    (folder / "main.xml").write_text(xml)
    return make_plan(folder / "main.xml", settings)


def test_the_outermost_value_that_is_set_wins(folder):
    def size(value=None, **settings):
        xml = aggregate_xml({"nested": "inner.xml"}, declare("outer", overrides="nested/inner", value=value))
        return plan_of(folder, xml, **settings).step("mark").config.size

    assert make_plan(folder / "marker.xml").steps[0].config.size == 2
    assert [size(), size("<integer>4</integer>"), size(outer="5"), size(**{"mark/size": "6"})] == [3, 4, 5, 6]


def test_an_aggregate_binds_a_nested_resource_relative_to_itself(folder):
    plan = plan_of(
        folder, aggregate_xml({"nested": "inner.xml"}, after=bind("nested/mark/words", "file:my%20list.txt"))
    )
    assert plan.step("mark").config.words == folder / "my list.txt"
    with pytest.raises(ChronocasError, match=r"missing-resource.*my list.txt"):
        chronocas.load(folder / "main.xml")


def test_delegates_types_are_merged(folder):
    (folder / "a.xml").write_text(primitive_xml("tokenizer", types("site.Dose")))
    (folder / "b.xml").write_text(primitive_xml("tokenizer", types("site.Dose", "chronocas.type.Event", "unit")))
    dose = plan_of(folder, aggregate_xml({"a": "a.xml", "b": "b.xml"})).typesystem.get_type("site.Dose")
    assert dose.supertype.name == "chronocas.type.Event"
    assert {feature.name for feature in dose.features} == {"amount", "unit"}


def test_written_steps_read_back_the_same(folder):
    plan = plan_of(folder, aggregate_xml({"tokens": "Tokenizer", "nested": "inner.xml"}))
    write_steps(folder / "copy" / "pipeline.xml", "copy", "", plan.steps)
    assert 'name="chronocas.descriptors.Tokenizer"' in (folder / "copy" / "pipeline.xml").read_text()
    assert [(step.key, repr(step.config)) for step in make_plan(folder / "copy").steps] == [
        (step.key, repr(step.config)) for step in plan.steps
    ]


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (primitive_xml("tokeniser"), r'unknown-annotator: .*main.xml line 3 .*Did you mean "tokenizer"'),
        (primitive_xml("absent.py:Thing"), r"unknown-annotator: .*line 3 .*absent.py"),
        (primitive_xml("tokenizer")[:-20], r"broken-xml: .*main.xml line \d+"),
        (primitive_xml("tokenizer", "<capabilites/>"), r'line 5 .*Did you mean "capabilities"'),
        (primitive_xml("tokenizer").replace("python", "java"), r"unsupported: .*line 2"),
        (primitive_xml("marker.py:Marker", declare("sise")), r'line 5 declares "sise".*Did you mean "size"'),
        (primitive_xml("marker.py:Marker", declare(kind="String")), r'must declare "size" as Integer'),
        (primitive_xml("marker.py:Marker", declare(value="<float>1</float>")), r"line 5 .*Give one <integer>"),
        (primitive_xml("sections"), r'missing-setting: .*"headers"'),
        (primitive_xml("tokenizer", types("site.Dose", "site.Absent")), r"unknown-type: .*line 5"),
        (primitive_xml("tokenizer", types("chronocas.type.Event", feature="date", kind="uima.cas.Integer")), "clash"),
        (aggregate_xml({"a": "absent.xml"}), r'missing-import: .*line 3 imports "absent.xml"'),
        (aggregate_xml({"a": "main.xml"}), "import-cycle"),
        (aggregate_xml({"tokens": "Tokenizer"}, flow=["token"]), r'unknown-delegate: .*Did you mean "tokens"'),
        (aggregate_xml({"s": "SentenceSplitter", "t": "Tokenizer"}), r'wrong-order: .*line 5 .*Move "t" before it'),
        (aggregate_xml({"s": "SentenceSplitter"}), "missing-input"),
        (aggregate_xml({"m": "marker.xml"}, declare(overrides="m/absent")), "bad-override"),
        (aggregate_xml({"m": "marker.xml"}, after=bind("m/word", "file:x")), r'Did you mean "m/words"'),
        (aggregate_xml({"m": "marker.xml"}, after=bind("m/words", "https://example.org/x")), "remote-resource"),
        (aggregate_xml({"m": "marker.xml"}, after="<sofaMappings/>"), r"unsupported: .*<sofaMappings>"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "marker.py">]>' + primitive_xml("&x;"), "unsafe-xml"),
    ],
)
def test_a_broken_descriptor_gets_its_file_line_and_remedy(folder, xml, message):
    with pytest.raises(ChronocasError, match=message):
        plan_of(folder, xml)


def test_an_annotator_that_raises_is_named_without_quoting_the_note(folder):
    with pytest.raises(ChronocasError, match=r"Marker.*KeyError in marker.py line") as raised:
        chronocas.load(folder / "inner.xml")("private words")
    assert "private" not in str(raised.value)
