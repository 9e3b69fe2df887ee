"""Java UIMA is the reference: it must accept our descriptors, and load our XMI strictly."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from building import covered, segmented
from xmi_samples import (
    FOREIGN,
    FOREIGN_TYPES,
    PIECES,
    ROOT,
    TYPES,
    full_note,
    labelled_notes,
    segmented_cas,
    to_merged,
    xmi,
)

from chronocas.engine.formats.ctakes.writing import write_ctakes
from chronocas.engine.formats.xmi.reading import XmiSource, from_xmi
from chronocas.engine.formats.xmi.writing import write_xmi
from chronocas.typesystem.names import TOKEN

JAR = Path("/usr/share/java/uimaj-core.jar")


@pytest.fixture(scope="module")
def uima(shared, tmp_path_factory):
    """Runs the checker, which must pass every file, and gives the lines that it printed."""
    if not JAR.exists() or not shutil.which("javac"):
        pytest.skip("needs a JDK and Java UIMA (Debian's libuima-core-java)")
    classes = tmp_path_factory.mktemp("uima")
    quickly = "-XX:TieredStopAtLevel=1"
    subprocess.run(["javac", f"-J{quickly}", "-cp", JAR, "-d", classes, shared / "interop/UimaCheck.java"], check=True)

    def check(*arguments):
        command = ["java", quickly, "-cp", f"{JAR}:{classes}", "UimaCheck", *arguments]
        done = subprocess.run(command, capture_output=True, check=False)
        lines = [line.split("\t") for line in done.stdout.decode().split("\n")]
        assert [line for line in lines if line[0] in ("FAIL", "WARN")] == []
        assert done.returncode == 0, done.stderr
        assert {Path(line[1]) for line in lines if line[0] == "OK"} == {a for a in arguments if is_file(a)}
        return lines

    return check


def is_file(argument):
    return isinstance(argument, Path) and argument.is_file()


def test_every_descriptor(uima):
    descriptors = sorted((ROOT / "descriptors").rglob("*.xml"))
    uima("descriptor", "--datapath", ROOT / "src", *descriptors, ROOT / "typesystem/TypeSystem.xml")


def test_awkward_text_has_the_same_tokens(uima, tmp_path):
    choose = random.Random(1).choices
    cases = [segmented("".join(choose(PIECES, k=length))) for length in range(60)]
    for number, cas in enumerate(cases):
        write_xmi(cas, tmp_path, f"{number:02}")
    lines = uima("xmi", "--text", TOKEN, tmp_path / "xmi/TypeSystem.xml", *sorted(tmp_path.glob("xmi/*.xmi")))
    found = [json.loads(line[5]) for line in lines if line[0] == "TEXT"]
    assert found == [word for cas in cases for word in covered(cas, TOKEN)]


def test_a_folder_of_mixed_type_systems(uima, shared, tmp_path):
    cases = [segmented_cas(full_note()), to_merged(segmented_cas(full_note()))]
    cases += [from_xmi(FOREIGN, TYPES, FOREIGN_TYPES), from_xmi(FOREIGN, TYPES)]
    cases.append(from_xmi(xmi('<x:Drug xmi:id="2" sofa="1" end="2" count="many" tags="a"/>', members="2"), TYPES))
    for path in sorted((shared / "interop/samples").rglob("*.xmi")):
        cases += [from_xmi(path.read_bytes(), TYPES), XmiSource(path).load(TYPES)]
    for number, cas in enumerate(cases):
        write_xmi(cas, tmp_path, str(number))
    lines = uima("xmi", tmp_path / "xmi/TypeSystem.xml", *tmp_path.glob("xmi/*.xmi"))
    indexed = sum(len(view.get_all_fs()) for cas in cases for view in cas.views)
    added = sum(not cas.select("uima.tcas.DocumentAnnotation") for cas in cases)
    assert indexed <= sum(int(line[3]) for line in lines if line[0] == "COUNT") <= indexed + added + 2


def test_ctakes_output_fits_its_type_system_and_ours(uima, shared, tmp_path):
    folder = shared / "interop/samples/ctakes"
    cases = [segmented_cas(note) for note in (full_note(), *labelled_notes(3))]
    cases += [from_xmi((folder / "real-output.xmi").read_bytes(), TYPES)]
    cases += [XmiSource(folder / "real-output.xmi").load(TYPES)]
    for number, cas in enumerate(cases):
        write_ctakes(cas, tmp_path, str(number))
    for types in (folder / "TypeSystem.xml", tmp_path / "ctakes/TypeSystem.xml"):
        uima("xmi", types, *tmp_path.glob("ctakes/*.xmi"))
