import gzip

import pytest
from building import segmented
from cassis import load_cas_from_xmi

from chronocas.annotators.clusters.annotator import BrownClusters
from chronocas.annotators.clusters.features import cluster
from chronocas.annotators.clusters.paths import SHIPPED, find_set, read_paths
from chronocas.annotators.learning.token_features import cut
from chronocas.engine.document import Document
from chronocas.engine.errors import ChronocasError

PATHS = "0110\tfever\t9\n10\t00\t5\n"


def looked_up(text, folder, *sets):
    cas = segmented(text)
    BrownClusters(BrownClusters.Config(folder, sets)).process(cas)
    return cas


def test_the_feature_gives_paths_and_survives_xmi(tmp_path):
    (tmp_path / "site.paths").write_text(PATHS)
    cas = looked_up("Fever 39, fever", tmp_path, "site", "notes-100")
    document = Document(load_cas_from_xmi(cas.to_xmi(), cas.typesystem))
    assert document.column(cluster("site")).per_token == ["0110", "10", "", "0110"]
    assert document.column(cut(cluster("site"), 3)).per_token == ["011", "10", "", "011"]
    assert all(document.column(cluster("notes-100")).per_token)


def test_a_set_that_was_not_looked_up_is_an_error():
    document = Document(looked_up("", SHIPPED, "notes-100"))
    assert document.column(cluster("notes-100")).per_token == []
    with pytest.raises(ChronocasError, match='"cases-100", which were not looked up'):
        document.column(cluster("cases-100"))
    with pytest.raises(ChronocasError, match='Did you mean "cases-100"'):
        looked_up("", SHIPPED, "case-100")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("site.paths", b"\xef\xbb\xbf" + PATHS.replace("\n", "\r\n\r\n").encode()),
        ("site.paths", b"0110\tfever\n10\t38"),
        ("site.paths", b"0110\tFever\t9\n111\tfever\t2\n10\t12\t5\n"),
        ("site.paths.gz", gzip.compress(PATHS.encode())),
        ("site/paths", PATHS.encode()),
    ],
)
def test_other_tools_files_are_read(tmp_path, name, content):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content)
    assert read_paths(find_set(tmp_path, "site")) == {"fever": "0110", "00": "10"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.paths", PATHS.encode() + b"cough\t011\n", "line 3 needs a path"),
        ("a.paths", b"", "is empty"),
        ("a.paths.gz", gzip.compress(PATHS.encode())[:-9], "is damaged"),
    ],
)
def test_a_bad_file_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ChronocasError, match=f"{name} {message}"):
        read_paths(tmp_path / name)


@pytest.mark.parametrize("corpus", ["notes", "cases", "biomedical"])
@pytest.mark.parametrize("size", [100, 1000])
def test_each_shipped_set_has_its_size(corpus, size):
    file = find_set(SHIPPED, f"{corpus}-{size}")
    assert len({line.split()[0] for line in gzip.decompress(file.read_bytes()).splitlines()}) == size
    assert "the" in read_paths(file)


def test_shipped_clusters_put_like_words_together():
    path_of = read_paths(find_set(SHIPPED, "notes-100"))
    assert path_of["days"] == path_of["weeks"] != path_of["march"] == path_of["april"]
