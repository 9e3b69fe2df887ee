import shutil
import socket
import ssl
import subprocess

import pytest
from running import TOY_PLUGIN, cli, toy_descriptor
from serving import serving

NOTE = {"note_text": "fever"}
TOKEN = "a-token-for-these-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def toy(tmp_path_factory):
    return ["-d", toy_descriptor(tmp_path_factory.mktemp("toy")), "--plugin", TOY_PLUGIN]


@pytest.fixture(scope="module")
def locked(toy):
    with serving(*toy, CHRONOCAS_TOKEN=TOKEN) as running:
        yield running


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Content_Type": "application/json; charset=UTF-8"}, 200),
        ({"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"}, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403),
        ({"Origin": "https://page.example"}, 403),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content_Type": "text/plain"}, 415),
    ],
)
def test_without_a_token_other_web_pages_are_refused(server, headers, status):
    assert server.call("/annotate", NOTE, **headers)[0] == status


def test_the_size_limit_holds_for_declared_and_chunked_bodies(server):
    def chunks(padding):
        return iter([b'{"note_text": "fever"}', *[b" " * 1000] * padding])

    assert server.call("/annotate", chunks(2999))[0] == 200
    assert server.call("/annotate", chunks(3000))[0] == 413
    assert server.call("/train", chunks(3000))[0] == 413
    assert server.call("/annotate", b"".join(chunks(3000)))[0] == 413
    assert "failed" not in server.log.read_text()


def test_a_token_goes_in_a_header_or_the_path_and_never_in_the_log(locked):
    assert locked.call("/annotate", NOTE, Host="nlp.example", **BEARER)[0] == 200
    assert locked.call(f"/token/{TOKEN}/annotate", NOTE)[1]["events"][0]["text"] == "fever"
    assert locked.call(f"/token/{TOKEN}/layers/Event/eventType/train", {})[0] == 204
    assert locked.call(f"/token/{TOKEN}/absent", NOTE)[0] == 404
    assert locked.call("/docs")[0] == 200
    assert TOKEN not in locked.log.read_text()
    assert "200 /annotate" in locked.log.read_text()


@pytest.mark.parametrize(
    "path", ["/annotate", "/predict", "/train", f"/token/{TOKEN[:-1]}/annotate", "/token/%E9/train"]
)
def test_no_call_works_without_the_token(locked, path):
    assert locked.call(path, NOTE)[0] == 401
    assert locked.call(path, NOTE, Authorization=f"Bearer {TOKEN}\xe9")[0] == 401


def test_an_annotator_that_raises_is_named_and_the_server_goes_on(locked):
    status, reply = locked.call("/annotate", {"note_text": "RAISE SECRET"}, **BEARER)
    assert status == 500
    assert "(Toy) raised ValueError" in reply["message"]
    assert "SECRET" not in str(reply) + locked.log.read_text()
    assert locked.call("/annotate", NOTE, **BEARER)[0] == 200


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_https_with_a_token_from_a_file(toy, tmp_path):
    pem, key = tmp_path / "server.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", pem], check=True, capture_output=True)
    assert "bad-certificate" in cli("serve", *toy, "--certificate", pem, status=2)
    pem.write_text(pem.read_text() + key.read_text())
    (tmp_path / "token").write_text(f"{TOKEN}\r\n", encoding="utf-8-sig")
    with serving(*toy, "--certificate", pem, "--token-file", tmp_path / "token") as secure:
        secure.tls = ssl.create_default_context(cafile=pem)
        assert [secure.call("/annotate", NOTE, **headers)[0] for headers in ({}, BEARER)] == [401, 200]


def test_it_does_not_start_in_the_open_or_with_a_weak_token(monkeypatch):
    # The descriptor is absent too, so that no port would open even if the check were lost.
    monkeypatch.delenv("CHRONOCAS_TOKEN", raising=False)
    for host in ("0.0.0.0", "::", ""):
        assert "CHRONOCAS_TOKEN" in cli("serve", "-d", "absent", "--host", host, status=2)
    for token in ("", "short"):
        monkeypatch.setenv("CHRONOCAS_TOKEN", token)
        assert "weak-token" in cli("serve", "-d", "absent", status=2)


def test_a_port_in_use_is_explained(toy):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Choose another --port" in cli("serve", *toy, "--port", taken.getsockname()[1], status=2)
