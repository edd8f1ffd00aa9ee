"""Servers on loopback, and a client for them."""

import http.client
import json
import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .timing import Word


class Client:
    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def fetch(self, path: str) -> bytes:
        try:
            self.connection.request("GET", path)
            return self.connection.getresponse().read()
        except ConnectionError:  # A server may close a connection that was idle or has served many requests.
            self.connection.close()
            self.connection.request("GET", path)
            return self.connection.getresponse().read()

    def json(self, path: str) -> Any:
        return json.loads(self.fetch(path))


@contextmanager
def serving(*command: Word, environment: dict[str, str] | None = None) -> Iterator[Client]:
    """Starts a server that takes `--port`, and stops it afterwards."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    words = [str(word) for word in command] + ["--port", str(port)]
    variables = {**os.environ, **(environment or {})}
    with subprocess.Popen(words, env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            for _ in range(1200):
                if process.poll() is not None:
                    raise RuntimeError(f"{command[0]} stopped with status {process.returncode}")
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield Client(port)
        finally:
            process.kill()
