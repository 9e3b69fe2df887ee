import json
import re
from importlib.util import find_spec

import pytest
from building import segmented
from click.testing import CliRunner

import chronocas
from chronocas.annotators.links.closest import ClosestLinker
from chronocas.annotators.links.closure import ContainerClosure
from chronocas.annotators.links.experiment import search
from chronocas.annotators.links.narrative import narrative_pairs
from chronocas.cli import main
from chronocas.engine.descriptor import paths
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError
from chronocas.engine.models import read_manifest
from chronocas.typesystem.access import add, add_link
from chronocas.typesystem.names import EVENT, LINK, TIMEX

PAPER = "chronocas.descriptors.thyme.Paper"
PROCEDURES = ["surgery", "biopsy", "dialysis", "endoscopy"]
PROBLEMS = ["fever", "cough", "pain", "nausea"]
MONTHS = ["May", "June", "July", "August"]


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def marked(text, events, times=()):
    cas = segmented(text)
    spans = {word: (text.index(word), text.index(word) + len(word)) for word in (*events, *times)}
    return cas, {word: add(cas, EVENT if word in events else TIMEX, *span) for word, span in spans.items()}


def links(cas):
    return {(k.Governor.get_covered_text(), k.relType, k.Dependent.get_covered_text()) for k in cas.select(LINK)}


def record(name, text, events, times, found=None, **fields):
    def mentions(words, **more):
        return [{"id": w, "begin": text.index(w), "end": text.index(w) + len(w), **more} for w in words]

    note = {"note_id": name, "note_text": text, "events": mentions(events), "times": mentions(times, kind="DATE")}
    if found:
        fields["links"] = [dict(zip(("source", "relation", "target"), link, strict=True)) for link in found]
    return note | fields


def write(path, records):
    path.write_text("".join(json.dumps(note) + "\n" for note in records))
    return path


def corpus(patients):
    """A time contains the procedure and not the problem, although the problem is as often the closer."""
    for patient in patients:
        procedure, problem, month = PROCEDURES[patient % 4], PROBLEMS[patient // 2 % 4], MONTHS[patient // 3 % 4]
        contains, begins = [(month, "CONTAINS", procedure)], [(problem, "BEGINS-ON", month)]
        texts = [
            (f"She had {procedure} for {problem} in {month}.", contains),
            (f"In {month} she had {procedure} for {problem}.", contains),
            (f"Despite {procedure}, she has had {problem} since {month}.", begins),
        ]
        for number, (text, found) in enumerate(texts):
            yield record(f"{patient}-{number}", text, [procedure, problem], [month], found, person_id=f"p{patient}")


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    return write(tmp_path_factory.mktemp("gold") / "gold.jsonl", corpus(range(8)))


@pytest.fixture(scope="module")
def trained(gold):
    result = invoke("train", gold, "-d", PAPER, "-o", gold.with_name("trained"))
    assert result.exit_code == 0, result.output
    return gold.with_name("trained")


@pytest.mark.parametrize(("for_each", "contained"), [("time", ["fell"]), ("event", ["fell", "bled"])])
def test_the_baselines_link_by_distance_within_a_sentence(for_each, contained):
    cas, _ = marked("In May she fell and then bled. Surgery followed.", ["fell", "bled", "Surgery"], ["May"])
    ClosestLinker(ClosestLinker.Config(for_each)).process(cas)
    assert links(cas) == {("May", "CONTAINS", event) for event in contained}


def test_a_time_passes_down_to_sub_events_that_are_sure_enough_and_have_none():
    events = ["surgery", "excision", "biopsy", "lavage", "drain"]
    cas, at = marked("In May, surgery: excision with biopsy, lavage, and a drain in June.", events, ["May", "June"])
    given = [("May", "surgery", 0.9), ("June", "drain", 0.9), ("surgery", "excision", 0.9), ("surgery", "drain", 0.9)]
    for container, part, confidence in [*given, ("excision", "biopsy", 0.9), ("surgery", "lavage", 0.4)]:
        add_link(cas, at[container], "CONTAINS", at[part], confidence)
    before = links(cas)
    ContainerClosure(ContainerClosure.Config()).process(cas)
    assert links(cas) - before == {("May", "CONTAINS", "excision"), ("May", "CONTAINS", "biopsy")}


def test_events_meet_their_neighbours_and_the_openers_of_sentences():
    cas, _ = marked("CT, MRI, PET and EEG. Surgery, rest.", ["CT", "MRI", "PET", "EEG", "Surgery", "rest"])
    pairs = [f"{pair.source.text}-{pair.target.text}" for pair in narrative_pairs(Document(cas), back=1, openers=1)]
    assert " ".join(pairs) == "CT-MRI CT-PET MRI-PET CT-EEG PET-EEG CT-Surgery EEG-Surgery Surgery-rest"


def test_a_trained_kernel_linker_lets_relations_compete(trained, tmp_path):
    text = "He had drainage for swelling in March. Despite rest, he has had itching since April."
    note = record("new", text, ["drainage", "swelling", "rest", "itching"], ["March", "April"])
    invoke("run", write(tmp_path / "new.jsonl", [note]), "-d", trained, "--to", "jsonl", "-o", tmp_path / "out")
    [result] = (json.loads(path.read_text()) for path in (tmp_path / "out").glob("annotations*.jsonl"))
    found = {(link["source"], link["relation"], link["target"]) for link in result["links"]}
    assert found == {("March", "CONTAINS", "drainage"), ("itching", "BEGINS-ON", "April")}


def test_a_model_is_refused_under_other_kernel_settings(trained):
    with pytest.raises(ChronocasError, match=r"wrong-model.*chronocas train"):
        chronocas.load(trained, {"containers/decay": 0.9})


@pytest.fixture(autouse=True)
def small_grid(monkeypatch):
    """One cost is enough here, and takes a quarter of the time."""
    monkeypatch.setattr(search, "COSTS", (10.0,))


@pytest.mark.parametrize(("options", "tested"), [([], 12), (["--folds", 3], 48)])
def test_compare_kernels_gives_the_six_rows(gold, options, tested):
    table = json.loads(invoke("compare-kernels", gold, "--json", *options).stdout)
    assert [table[name] for name in ("patients", "pairs", "contains", "tested_pairs")] == [8, 48, 16, tested]
    closest_p, closest_r, *learned = table["rows"]
    assert (closest_p["precision"], closest_p["recall"]) == pytest.approx((1 / 3, 1 / 2))
    assert (closest_r["precision"], closest_r["recall"]) == pytest.approx((1 / 3, 1))
    assert [row["system"] for row in learned] == ["Flat Features (FF)", "FF+Bag Trees (BT)", "FF+BT+PET+PT", "FF+BT+FT"]
    assert all(0.9 < row["f1"] <= row["f1_interval"][1] for row in learned)


def test_compare_kernels_takes_given_splits_only_if_no_patient_is_shared(gold, tmp_path):
    dev, test = (write(tmp_path / f"{n}.jsonl", corpus([n])) for n in (8, 9))
    assert "6 were tested" in invoke("compare-kernels", gold, "--dev", dev, "--test", test).stdout
    assert "shared-patient" in invoke("compare-kernels", gold, "--dev", dev, "--test", dev).output


def test_compare_kernels_with_gold_trees_leaves_out_notes_that_have_none(gold, tmp_path):
    for note in corpus(range(4)):
        words = "".join(f"(NN {word})" for word in re.findall(r"\w+|\S", note["note_text"]))
        (tmp_path / f"{note['note_id']}.mrg").write_text(f"(S {words})")
    assert "4 patients have 24 pairs" in invoke("compare-kernels", gold, "--trees", tmp_path).stdout


def test_compare_kernels_explains_too_little_gold(tmp_path):
    assert "too-few-patients" in invoke("compare-kernels", write(tmp_path / "few.jsonl", corpus([0]))).output
    unlabelled = write(tmp_path / "bare.jsonl", [{"note_id": "n", "note_text": "Surgery in May."}])
    assert "no-gold" in invoke("compare-kernels", unlabelled).output


def test_thyme_without_its_weights_says_how_to_get_some(monkeypatch):
    monkeypatch.setattr(paths, "find_spec", lambda name: None if name == "chronocas_thyme_e3c" else find_spec(name))
    with pytest.raises(ChronocasError, match=r"non-commercial.*pip install ./plugins/thyme-e3c.*chronocas train"):
        chronocas.load("thyme")


def test_only_the_plugin_has_learned_from_e3c_s_labels(pytestconfig):
    root = pytestconfig.rootpath
    for manifest in map(read_manifest, (root / "resources").rglob("*.model")):
        assert "NC" not in manifest["licence"]
        assert not any("E3C" in credit and "unlabelled" not in credit for credit in manifest["training_data"])
    licences = {read_manifest(path)["licence"] for path in (root / "plugins" / "thyme-e3c").rglob("*.model")}
    assert licences == {"CC BY-NC 4.0: for non-commercial use only"}


def test_the_plugins_weights_fit_the_thyme_pipeline(pytestconfig, monkeypatch):
    monkeypatch.setenv("CHRONOCAS_DATAPATH", str(pytestconfig.rootpath / "plugins" / "thyme-e3c"))
    text = "A laparotomy was performed on 3 March 2021. Postoperatively, examination showed no bleeding."
    note = chronocas.load("thyme")(text)
    events = {event.text: event for event in note.events}
    assert (events["laparotomy"].date, events["laparotomy"].contextual_modality) == ("2021-03-03", "ACTUAL")
    assert (events["bleeding"].polarity, events["showed"].thyme_type) == ("NEG", "EVIDENTIAL")
    assert [time.kind for time in note.times] == ["DATE", "PREPOSTEXP"]
    assert (events["examination"].id, "CONTAINS", events["showed"].id) in {
        (link.source, link.relation, link.target) for link in note.links
    }
