"""A real `chronocas serve` on a free loopback port, and a plain client for it."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from ssl import SSLContext
from tempfile import TemporaryDirectory
from time import sleep

CHRONOCAS = [sys.executable, "-c", "from chronocas.cli import main; main()"]


@dataclass
class Server:
    port: int
    log: Path
    tls: SSLContext | None = field(default=None)

    def call(self, path, body=None, **headers):
        """The status and the reply. A dict is sent as JSON, and an iterator in chunks. With no body, it is a GET."""
        connection = (
            HTTPSConnection("127.0.0.1", self.port, timeout=120, context=self.tls)
            if self.tls
            else HTTPConnection("127.0.0.1", self.port, timeout=120)
        )
        headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): v for name, v in headers.items()}
        try:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, content, headers)
            reply = connection.getresponse()
            content = reply.read()
            is_json = content and reply.getheader("Content-Type") == "application/json"
            return reply.status, json.loads(content) if is_json else content
        finally:
            connection.close()


@contextmanager
def serving(*arguments, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "CHRONOCAS_TOKEN"} | variables
    with TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        command = [*CHRONOCAS, "serve", "--port", "0", *map(str, arguments)]
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment)
        try:
            while not (listening := re.search(r"Listening on \S+:(\d+)\. ", log.read_text())):
                assert process.poll() is None, log.read_text()
                sleep(0.05)
            yield Server(int(listening[1]), log)
        finally:
            process.send_signal(signal.SIGTERM)
            process.wait()
