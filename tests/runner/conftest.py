import pytest
from running import TOY_PLUGIN, cli, toy_descriptor


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """The start of a command that runs the toy pipeline, in a folder of the test's own."""
    monkeypatch.chdir(tmp_path)
    return ["run", "-d", str(toy_descriptor(tmp_path)), "--plugin", str(TOY_PLUGIN), "--to", "jsonl,csv,xmi,timeline"]


@pytest.fixture
def run(toy):
    return lambda *arguments, **expected: cli(*toy, *arguments, **expected)
