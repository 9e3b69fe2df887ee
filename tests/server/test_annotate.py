import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from building import engine

from chronocas.engine.records import to_record

EXAMPLES = Path(__file__).parents[2] / "resources/examples/notes.jsonl"
NOTES = [json.loads(line) for line in EXAMPLES.read_text().splitlines()]


def test_concurrent_requests_each_get_what_the_python_api_gives(server):
    notes = [NOTES[n % 2] | {"note_id": f"n{n}", "note_date": f"2021-04-{n + 1:02}"} for n in range(24)]
    with ThreadPoolExecutor(8) as clients:
        replies = list(clients.map(lambda note: server.call("/annotate", note), notes))
    assert replies == [(200, to_record(engine().annotate(note))) for note in notes]
    assert all(reply["events"] and reply["links"] for _, reply in replies)


@pytest.mark.parametrize("text", ["", "\U0001f600 \x00\ud800\r\nFever on 3/4/2021."])
def test_awkward_text_comes_back_as_it_was_sent(server, text):
    status, reply = server.call("/annotate", {"note_text": text})
    assert (status, reply["text"]) == (200, text)
    assert [text[time["begin"] : time["end"]] for time in reply["times"]] == (["3/4/2021"] if text else [])


def test_what_a_note_brings_is_kept_unless_replaced(server):
    _, first = server.call("/annotate", NOTES[1])
    edited = first | {"events": first["events"][:1], "links": None}
    assert len(server.call("/annotate", edited)[1]["events"]) == 1
    assert len(server.call("/annotate?replace=true", edited)[1]["events"]) == len(first["events"]) > 1


@pytest.mark.parametrize(
    ("body", "remedy"),
    [
        ({"note_text": ["SECRET"]}, "note_text: Input should be a valid string"),
        ({"note_id": "SECRET"}, "note_text: Field required"),
        ({"note_text": "x", "SECRET": "SECRET"}, "The fields are note_text, note_id"),
        ({"note_text": "x", "note_date": "SECRET"}, "Write YYYY-MM-DD"),
        ({"note_text": "SECRET", "events": [{"id": "e", "begin": 0, "end": 60}]}, "must lie within 0 to 6"),
        ('{"note_text": "SECRET', "not JSON"),
        ('"SECRET"', "valid dictionary"),
    ],
)
def test_a_wrong_request_is_explained_without_being_quoted(server, body, remedy):
    status, reply = server.call("/annotate?SECRET", body)
    assert status == 422
    assert remedy in reply["message"]
    assert "SECRET" not in str(reply) + server.log.read_text()


def test_a_note_over_the_limit_is_refused(server):
    status, reply = server.call("/annotate", {"note_text": "x" * 2_000_001})
    assert (status, reply["code"]) == (413, "too-long")


def test_the_openapi_page_loads_only_from_the_server(server):
    _, page = server.call("/docs")
    addresses = re.findall(r"""(?:src=|href=|url: )["']([^"']+)""", page.decode())
    assert len(addresses) >= 3
    assert all(re.match(r"/\w", address) and server.call(address)[0] == 200 for address in addresses)
    _, openapi = server.call("/openapi.json")
    [example] = openapi["components"]["schemas"]["NoteBody"]["examples"]
    assert server.call("/annotate", example)[1]["times"][0]["value"] == "2021-03-08"
