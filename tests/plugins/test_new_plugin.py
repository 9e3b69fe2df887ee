import os
import subprocess
import sys
from pathlib import Path

import pytest
from running import cli
from serving import CHRONOCAS


def test_a_new_plugin_installs_and_runs_with_workers(tmp_path):
    def installed(*command):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    cli("new-plugin", "ward-words")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--disable-pip-version-check"]
    installed(sys.executable, "-m", "pip", "install", *offline, "--target", "site", "./ward-words")
    installed(sys.executable, "-m", "pytest", "-q", "ward-words/tests")

    listing = installed(*CHRONOCAS, "describe")
    assert all(words in listing for words in ("ward-words 0.1.0", "ward_words.descriptors.pipeline", "Mark each token"))
    installed(*CHRONOCAS, "new-pipeline", "--add", "ward-words", "-o", "site.xml")
    assert 'name="ward_words.descriptors.WardWordsAnnotator"' in Path("site.xml").read_text()
    setting = "ward-words/words=Colectomy"
    installed(*CHRONOCAS, "run", "--examples", "-d", "site.xml", "--set", setting, "--workers", "2", "-o", "out")
    assert [Path(f"out/xmi/example-{n}.xmi").read_text().count('word="colectomy"') for n in (1, 2)] == [1, 1]
    assert "ward_words.type.Mention" in Path("out/xmi/TypeSystem.xml").read_text()


@pytest.mark.parametrize("name", ["My Plugin", "../up", "2fast", "class", "json", "chronocas", "lexicon"])
def test_a_name_that_could_not_work_is_refused(name):
    assert "bad-name" in cli("new-plugin", name, status=2)
    assert not any(Path().iterdir())


def test_an_existing_folder_is_left_alone():
    Path("mine").mkdir()
    assert "output-exists" in cli("new-plugin", "mine", status=2)
    assert not any(Path("mine").iterdir())
