import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronocas.engine.conversion import to_cas
from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.i2b2 import read_i2b2, write_i2b2
from chronocas.engine.formats.inputs import read_inputs
from chronocas.engine.notes import Event, Link, Note, Time
from chronocas.engine.registry import Registry
from chronocas.typesystem.access import default_typesystem

TEXT = "Admission Date :\n03/04/2019\nShe had a D&C for Hb < 7 .\n"
SAMPLE = f"""<?xml version="1.0" encoding="UTF-8" ?>
<ClinicalNarrativeTemporalAnnotation>
<TEXT><![CDATA[
{TEXT}]]></TEXT>
<TAGS>
<EVENT id="E0" start="37" end="42" text="a D&amp;C" modality="FACTUAL" polarity="POS" type="TREATMENT" />
<EVENT id="E1" start="47" end="53" text="Hb &lt; 7" modality="CONDITIONAL" polarity="NEG" type="PROBLEM" />
<TIMEX3 id="T0" start="18" end="28" text="03/04/2019" type="DATE" val="2019-03-04" mod="NA" />
<TLINK id="SECTIME0" fromID="E0" fromText="a D&amp;C" toID="T0" toText="03/04/2019" type="BEFORE" />
<TLINK id="TL0" fromID="E0" fromText="a D&amp;C" toID="E1" toText="Hb &lt; 7" type="AFTER" />
<SECTIME id="S0" start="18" end="28" text="03/04/2019" type="ADMISSION" dvalue="2019-03-04" />
</TAGS>
</ClinicalNarrativeTemporalAnnotation>
"""
NOTE = Note(
    "7",
    TEXT,
    admission_date="2019-03-04",
    events=[Event("E0", 36, 41, "TREATMENT", "POS", "FACTUAL"), Event("E1", 46, 52, "PROBLEM", "NEG", "CONDITIONAL")],
    times=[Time("T0", 17, 27, "DATE", "NA", "2019-03-04")],
    links=[Link("E0", "BEFORE", "T0"), Link("E0", "AFTER", "E1")],
)
WITHOUT_THE_BREAK = SAMPLE
for offset in (18, 28, 37, 42, 47, 53):
    WITHOUT_THE_BREAK = WITHOUT_THE_BREAK.replace(f'"{offset}"', f'"{offset - 1}"')


def read(folder, content):
    (folder / "7.xml").write_bytes(content.encode())
    return read_i2b2(folder / "7.xml")


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        "\ufeff" + SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("&amp;", "&").replace("&lt;", "<"),
        SAMPLE.replace('toText="03/04/2019"', 'toText="the "date" & all"'),
        WITHOUT_THE_BREAK,
        SAMPLE.replace('start="37" end="42"', 'start="36" end="41"'),
        SAMPLE.replace('toID="T0"', 'toID="Admission"'),
        SAMPLE.replace('toID="T0"', 'toID="S0"'),
        SAMPLE.replace('"BEFORE"', '"BEFORE_OVERLAP"').replace('"AFTER"', '"begun_by"'),
        SAMPLE.replace("CONDITIONAL", "HYPOTHETICAL"),
        SAMPLE.replace("</TAGS>", '<TLINK id="TL1" fromID="" toID="E9" type="" />\n</TAGS>'),
        SAMPLE.replace("</TAGS>", '<SECTIME id="S1" start="" end="" text="" type="DISCHARGE" dvalue="" />\n</TAGS>'),
    ],
    ids=range(12),
)
def test_the_corpus_s_quirks_give_the_same_note(tmp_path, content):
    assert read(tmp_path, content) == NOTE


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.replace('end="53"', 'end="530"'), "line 10 has offsets"),
        (SAMPLE.replace("Admission Date", "Edited. Admission Date"), "do not fit"),
        (SAMPLE.replace('start="37"', 'start="x"'), "line 9 needs a start"),
        (SAMPLE[:-60], "not well-formed"),
        (SAMPLE.replace("TEXT>", "BODY>"), "no <TEXT>"),
    ],
    ids=range(5),
)
def test_a_broken_file_is_named_without_its_text(tmp_path, content, cause):
    with pytest.raises(ChronocasError, match=cause) as error:
        read(tmp_path, content)
    assert "7.xml" in str(error.value)
    assert "D&C" not in str(error.value)


def test_a_file_without_tags_leaves_every_layer_to_be_found(tmp_path):
    content = SAMPLE[: SAMPLE.index("<EVENT")] + SAMPLE[SAMPLE.index("</TAGS>") :]
    assert read(tmp_path, content) == Note("7", TEXT)


def test_the_text_beside_a_file_is_not_a_second_note(tmp_path):
    read(tmp_path, SAMPLE)
    (tmp_path / "7.xml.txt").write_text(TEXT)
    assert [source.name for source in read_inputs([tmp_path], Registry())] == ["7"]


def test_writing_gives_the_layout_that_the_scorers_expect(tmp_path):
    write_i2b2(to_cas(NOTE, default_typesystem()), tmp_path, "7")
    assert (tmp_path / "i2b2" / "7.xml").read_text() == SAMPLE


@given(st.lists(st.sampled_from(["]]>", "\r\n", "\r", "\n", "&amp;", "<TAGS>", '"', "😀", " "])).map("".join))
def test_any_text_survives_writing(tmp_path_factory, filler):
    folder = tmp_path_factory.mktemp("written")
    note = Note("7", f"{filler}a{filler}b{filler}", events=[Event("E0", len(filler), 2 * len(filler) + 2)], times=[])
    write_i2b2(to_cas(note, default_typesystem()), folder, "7")
    assert read_i2b2(folder / "i2b2" / "7.xml") == note
