"""Servers on loopback, and a client for them."""

import http.client
import json
import os
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from .timing import Word, run


class Client:
    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=300)

    def get(self, path: str) -> http.client.HTTPResponse:
        try:
            self.connection.request("GET", path)
            return self.connection.getresponse()
        except ConnectionError:  # A server may close a connection that was idle or has served many requests.
            self.connection.close()
            self.connection.request("GET", path)
            return self.connection.getresponse()

    def fetch(self, path: str) -> bytes:
        return self.get(path).read()

    def seconds_to_answer(self, path: str) -> float | None:
        """Nothing where there is no route, match or trip."""
        start = time.perf_counter()
        response = self.get(path)
        body = response.read()
        seconds = time.perf_counter() - start
        if response.status != 200 and not re.search(rb'"No(Route|Segment|Match|Trips|Table)"', body):
            raise RuntimeError(f"{path[:80]} was refused: {body[:300]!r}")
        return seconds if response.status == 200 else None

    def requests_per_second(self, urls: Path) -> float:
        """For one second under wrk, with four connections."""
        options: list[Word] = ["--threads=1", "--connections=4", "--duration=1s", "--script"]
        options += [Path(__file__).with_name("urls.lua"), f"http://127.0.0.1:{self.port}"]
        report = run("wrk", *options, "--", urls).output
        done, failed = (int((re.findall(form, report) or [0])[0]) for form in (r"(\d+) requests in", r"3xx.*: (\d+)"))
        # The two disagree about some roads, so the peer may find no route for a few requests.
        if done == 0 or failed > done / 10:
            raise RuntimeError(f"{failed} of {done} requests failed:\n{report}")
        return float(re.findall(r"Requests/sec: *([\d.]+)", report)[0])

    def json(self, path: str) -> Any:
        return json.loads(self.fetch(path))


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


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
            deadline = time.monotonic() + 600
            while not is_listening(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start; its status is {process.returncode}")
                time.sleep(0.0003)  # Start-up is timed.
            yield Client(port)
        finally:
            process.kill()


def from_start(server: AbstractContextManager[Client], paths: list[str]) -> tuple[float, float] | None:
    """Starts a server. Returns the seconds until its first answer, and the mean of the further ones."""
    start = time.perf_counter()
    with server as client:
        if client.seconds_to_answer(paths[0]) is None:
            return None
        first = time.perf_counter() - start
        return first, mean([seconds for path in paths[1:] if (seconds := client.seconds_to_answer(path))] or [0])
