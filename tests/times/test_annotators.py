from dataclasses import replace

import pytest
from building import covered, engine, segmented
from timing import annotated

from chronocas.annotators.times import features
from chronocas.annotators.times.candidates import TimeRules
from chronocas.annotators.times.normalizer import TimeNormalizer
from chronocas.annotators.times.tagger import TimeTagger
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.typesystem.access import add, offsets, select
from chronocas.typesystem.names import TIME_CANDIDATE, TIMEX


def site_rules(tmp_path, table):
    path = tmp_path / "times.tsv"
    path.write_bytes(table.encode())
    return TimeRules(TimeRules.Config(path))


@pytest.mark.parametrize(("start", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_site_rules_add_and_remove_times(tmp_path, start, line_end):
    rows = ["# Format 1", r"J\+(\d+)" + "\t" + r"postoperative day \1", "2dd\ttwice a day", "Monday clinic\t-", ""]
    cas = segmented("Colectomy on 3/1/2021. On J+2 he began 2dd dosing. Monday clinic.", note_date="2021-03-16")
    site_rules(tmp_path, start + line_end.join(rows)).process(cas)
    for candidate in select(cas, TIME_CANDIDATE):
        add(cas, TIMEX, *offsets(candidate))
    TimeNormalizer(TimeNormalizer.Config()).process(cas)
    assert covered(cas, TIMEX) == ["3/1/2021", "J+2", "2dd"]
    assert [time.value for time in select(cas, TIMEX)] == ["2021-03-01", "2021-03-03", "RPT12H"]


@pytest.mark.parametrize("row", ["(\tdaily", "x\tday \\2", "x\tbanana", "x"])
def test_a_bad_site_rule_is_named_by_line(tmp_path, row):
    with pytest.raises(ChronocasError, match=r"times\.tsv line 2"):
        site_rules(tmp_path, f"# Format 1\n{row}\n")


def test_kinds_and_mods():
    cas = annotated("About two weeks ago, in early May, at 14:30, for at least 3 days, twice daily, preop.")
    assert [(time.timexType, time.mod) for time in select(cas, TIMEX)] == [
        ("DATE", "APPROX"),
        ("DATE", "START"),
        ("TIME", "NA"),
        ("DURATION", "MORE"),
        ("FREQUENCY", "NA"),
        ("PREPOSTEXP", "NA"),
    ]


@pytest.mark.parametrize(("snap", "span"), [(True, "3/8"), (False, "3/8/2021")])
def test_snapping_takes_the_candidates_offsets(snap, span):
    config = engine("chronocas.descriptors.TimesAlone").pipeline.plan.step("time-tagger").config
    cas = segmented("Seen on 3/8/2021.")
    add(cas, TIME_CANDIDATE, 8, 11, kind="DATE", rule="numeric_date")
    TimeTagger(replace(config, snap=snap)).process(cas)
    assert covered(cas, TIMEX) == [span]


def test_quantitative_patterns():
    text = "1. A 67-year-old, [**Name**], 3/8/21 10:30, 40 mg, 5 cm, 20%, 250.00"
    tags = Document(segmented(text)).column(features.quantity()).per_token
    assert [tag[2:] for tag in tags if tag.startswith("B-")] == (
        ["list", "age", "deidentified", "date", "time", "dosage", "measurement", "percent", "icd9"]
    )


def test_features_for_the_linker():
    text = "Seen 3/1/2021, the next day, today, on 3/20, on admission, in 2021, for 3 days."
    spans = Document(annotated(text, "2021-03-16")).spans(TIMEX)
    assert [(*features.time_meaning().extract(span), *features.time_to_note().extract(span)) for span in spans] == [
        ("absolute", "past"),
        ("narrative", "past"),
        ("note", "same"),
        ("yearless", "future"),
        ("admission", "unresolved"),
        ("absolute", "around"),
        ("duration", "unresolved"),
    ]
