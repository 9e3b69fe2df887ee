import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing
from pathlib import Path

import pytest
from building import segmented
from click.testing import CliRunner

from chronocas.annotators.lexicon.annotator import Lexicon
from chronocas.annotators.lexicon.store import OPEN_LEXICON, Store
from chronocas.cli import main
from chronocas.engine.errors import ChronocasError
from chronocas.typesystem.access import select
from chronocas.typesystem.names import CONCEPT

OUT = Path("site.lexicon")


@pytest.fixture(autouse=True)
def scratch(tmp_path):
    with chdir(tmp_path):
        yield


def build(*arguments):
    return CliRunner().invoke(main, ["lexicon", *arguments, "-o", str(OUT)])


def found(text):
    cas = segmented(text)
    Lexicon(Lexicon.Config(OUT)).process(cas)
    return [(each.get_covered_text(), each.cui, each.tui, each.preferredName) for each in select(cas, CONCEPT)]


def atom(cui, term, status="S", source="MSH", language="ENG", suppressed="N"):
    return f"{cui}|{language}|{status}|L1|PF|S1|Y|A1||||{source}|PT|1|{term}|0|{suppressed}||\n"


@pytest.fixture
def release():
    """Invented concepts, in the layout of a release."""
    Path("umls/META").mkdir(parents=True)
    atoms = [
        atom("C9000001", "Glow ache (finding)"),
        atom("C9000001", "Glow pain", "P"),
        atom("C9000001", "Pain, Glow"),
        atom("C9000001", "shimmer"),
        atom("C9000001", "WAS"),
        atom("C9000001", "Glühschmerz", language="GER"),
        atom("C9000001", "gleam", suppressed="O"),
        atom("C9000002", "Shimmer", "P", source="RXNORM"),
        atom("C9000002", "He", source="RXNORM"),
        atom("C9000003", "Atlantis", "P"),
    ]
    types = ["C9000001|T184", "C9000002|T109", "C9000002|T195", "C9000002|T121", "C9000003|T083"]
    Path("umls/META/MRCONSO.RRF").write_text("".join(atoms), encoding="utf-8")
    Path("umls/META/MRSTY.RRF").write_text("".join(f"{row}|||||\r\n" for row in types))
    return "He was in Atlantis with pain, glow aches, Glühschmerz, gleam and shimmer."


ACHE = ("glow aches", "C9000001", "T184", "Glow pain")
DRUG = ("shimmer", "C9000002", "T195", "Shimmer")
PLACE = ("Atlantis", "C9000003", "T083", "Atlantis")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["umls"], [ACHE, DRUG]),
        (["umls/META/MRCONSO.RRF", "umls/META/MRSTY.RRF"], [ACHE, DRUG]),
        (["umls", "--source", "rxnorm"], [DRUG]),
        (["umls", "--type", "DRUG,T083"], [PLACE, DRUG]),
        (["umls", "--type", "all"], [PLACE, ACHE, DRUG]),
    ],
)
def test_a_umls_release(release, arguments, expected):
    assert build(*arguments).exit_code == 0
    assert found(release) == expected


def test_bsv_rows_of_one_cui_share_a_type_and_a_name():
    Path("a.bsv").write_text("// terms\nC9000001||glow ache\n9000001|184|GLA|Glow pain\n# more\n\nC9000002|T3\n")
    Path("types.bsv").write_text("9000002|T59\n")
    assert build("a.bsv", "types.bsv").exit_code == 0
    assert found("glow aches, GLA, T3") == [ACHE, ("GLA", *ACHE[1:]), ("T3", "C9000002", "T059", "T3")]


def test_a_bsv_line_that_a_spreadsheet_has_quoted():
    Path("a.bsv").write_text('"C9000001|T184|glow ache|Pain, glowing"\n')
    assert build("a.bsv").exit_code == 0
    assert found("glow ache") == [("glow ache", "C9000001", "T184", "Pain, glowing")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_csv_as_spreadsheets_save_it(encoding):
    table = "TUI;Phrase;CUI\r\nSign or Symptom; Ménière  spell ;\r\n;;\r\n;PAIN;site:7\r\n"
    Path("a.csv").write_bytes(table.encode(encoding))
    assert build("a.csv", "--column", "term=Phrase").exit_code == 0
    assert found("meniere spells, pain") == [
        ("meniere spells", None, "T184", "Ménière spell"),
        ("pain", "site:7", None, "PAIN"),
    ]


def test_new_terms_override_the_base_even_in_place():
    Path("a.csv").write_text("term,tui,name\nMI,T047,mitral insufficiency\ncough,T033,\n")
    Path("b.csv").write_text("term,tui\nshimmer,T184\n")
    assert build("a.csv", "--base", "open").exit_code == 0
    assert build("b.csv", "--base", str(OUT), "--overwrite").exit_code == 0
    assert [each[2:] for each in found("MI, cough, fever, shimmer and all")] == [
        ("T047", "mitral insufficiency"),
        ("T033", "cough"),
        ("T184", "fever"),
        ("T184", "shimmer"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "arguments", "message"),
    [
        ("a.csv", "word\ncough\n", ["a.csv"], 'a.csv has no column "term"'),
        ("a.csv", "term\n", ["a.csv"], "no terms"),
        ("a.csv", "term,tui\ncough,bad\n", ["a.csv"], 'a.csv line 2: "bad" is not a semantic type'),
        ("a.csv", "term\ncough\n", ["a.csv", "--source", "MSH"], "no input is one"),
        ("a.csv", "term\ncough\n", ["a.csv", "--encoding", "none"], "unknown encoding"),
        ("a.csv", "term\ncough\n", ["a.csv", "--base", "a.csv"], "is not a lexicon"),
        ("a.csv", "", [str(OUT)], "is also an input"),
        ("a.bsv", "C1|cough\nfever\n", ["a.bsv"], "a.bsv line 2 needs CUI|term"),
        ("a.bsv", "", ["."], "has no MRCONSO.RRF"),
        ("a.bsv", "", ["umls", "--source", "RXNROM"], 'Did you mean "RXNORM"'),
        ("a.bsv", "", ["umls", "--type", "DRUGS"], 'Did you mean "DRUG"'),
        ("umls/META/MRCONSO.RRF", atom("C9000001", "cough") + "C9000002|EN", ["umls"], "line 2 needs 18 fields"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(release, name, content, arguments, message):
    Path(name).write_text(content)
    OUT.write_text("earlier")
    result = build(*arguments, "--overwrite")
    assert (result.exit_code, OUT.read_text(), list(Path().glob(".*"))) == (2, "earlier", [])
    assert message in result.output


def test_the_same_input_gives_the_same_file_but_only_when_asked(release):
    build("umls")
    first = OUT.read_bytes()
    assert "output-exists" in build("umls").output
    assert build("umls", "--overwrite").exit_code == 0
    assert OUT.read_bytes() == first


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda b: b[:-100], lambda b: b[:8192], lambda b: b[:4096] + bytes(len(b) - 4096)],
    ids=["empty", "cut within a page", "cut between pages", "blanked"],
)
def test_a_damaged_lexicon_is_an_error(damage):
    OUT.write_bytes(damage(OPEN_LEXICON.read_bytes()))
    with pytest.raises(ChronocasError, match="is damaged"):
        found("fever")


def test_a_later_format_is_refused(release):
    build("umls")
    with closing(sqlite3.connect(OUT)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(ChronocasError, match="later release"):
        Store(OUT)


def test_threads_share_a_store():
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(Store(OPEN_LEXICON).find, ["fever", "cough"] * 200))
    assert [result.senses[0].name for result in results] == ["fever", "cough"] * 200
