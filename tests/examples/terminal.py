"""Runs commands as a reader of the manual types them, but with each server on a free loopback port."""

import os
import re
import subprocess
from contextlib import ExitStack
from pathlib import Path

# By itself, curl shows progress, succeeds on an HTTP error, and may ask a proxy.
PREAMBLE = 'set -euo pipefail; curl() { command curl --silent --show-error --fail-with-body --noproxy "*" "$@"; }\n'
SERVER_LINE = re.compile(r"^(osm-serve\b[^&#\n]*).*\n", re.MULTILINE)


class Fault(Exception):
    """An example does not work as its page says."""


class Terminal(ExitStack):
    """The servers that it starts run until it is closed."""

    def __init__(self, folder: Path, programs: Path) -> None:
        super().__init__()
        self.folder = folder
        self.environment = os.environ | {
            "PATH": f"{programs}:{os.environ['PATH']}", "OSM_ROUTE_MAP": "", "BENCHMARK_MIN_TIME": "0.01"}
        self.real_addresses: dict[str, str] = {}

    def run(self, commands: str) -> str:
        """Returns standard output and standard error together."""
        parts = filter(None, SERVER_LINE.split(commands))
        return "".join(self.serve(part) if SERVER_LINE.match(f"{part}\n") else self.shell(part) for part in parts)

    def serve(self, command: str) -> str:
        port = re.search(r"--port[ =](\d+)", command)
        typed_address = f"127.0.0.1:{port[1] if port else 5000}"
        command = re.sub(r"--(host|port)[ =]\S+", "", command)
        server = self.enter_context(subprocess.Popen(
            ["bash", "-c", f"exec {command} --port 0"], cwd=self.folder, env=self.environment,
            stderr=subprocess.PIPE, encoding="utf-8"))
        self.callback(server.terminate)
        assert server.stderr
        greeting: str = server.stderr.readline()
        address = re.search(r"127\.0\.0\.1:\d+", greeting)
        if not address:
            raise Fault(f"the server did not start: {greeting}")
        self.real_addresses[typed_address] = address[0]
        return greeting.replace(address[0], typed_address)

    def real_address(self, typed: re.Match[str]) -> str:
        if typed[0] not in self.real_addresses:
            raise Fault(f"the page has started no server at {typed[0]}")
        return self.real_addresses[typed[0]]

    def shell(self, commands: str) -> str:
        commands = re.sub(r"(?<=://)[\w.:\[\]-]+|\b(localhost|[\d.]{7,15}):\d+", self.real_address, commands)
        done = subprocess.run(
            ["bash", "-c", PREAMBLE + commands], cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False)
        if done.returncode != 0:
            raise Fault(f"exit status {done.returncode}, after:\n{done.stdout[-2000:]}")
        return done.stdout
