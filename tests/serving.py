# SPDX-License-Identifier: GPL-3.0-or-later
"""A real `tare serve` on loopback, and the runs that are sent to it. For tests and benchmarks."""

import http.client
import itertools
import json
import random
import subprocess
import tempfile
import threading
import time
from urllib.parse import urlsplit

import pytest

JSON = {"Content-Type": "application/json"}


def summary(build, pair, p95=16.0, **more):
    return {"event_id": f"{build}-{pair}", "build": build, "pair_id": f"p{pair}", "scenario": "combat",
            "device": "Pixel 8", "p95_ms": p95, "samples": 600, "expected_samples": 600, **more}


def batch(name, *runs):
    return {"batch_id": name, "runs": list(runs)}


def pairs(baseline, candidate, numbers, factor=1.22):
    """The candidate's runs come first, as they may from a spool."""
    return [summary(build, n, (16 + n / 10) * scale) for build, scale in ((candidate, factor), (baseline, 1))
            for n in numbers]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def require_server(tare):
    if not (tare.program.parent / "tare-serve").exists():
        pytest.skip("Tare was built without tare-serve")


class Server:
    """Use it in a `with` statement, at whose end it must stop cleanly. Its inbox is in the project."""

    def __init__(self, tare, *args, port=0, env=None, tls=None, command=None):
        require_server(tare)
        self.inbox, self.tls = tare.project / "inbox.db", tls
        self.log_file = tempfile.NamedTemporaryFile("ab")
        self.process = subprocess.Popen(
            [*(command or [tare.program, "serve"]), "--listen", f"127.0.0.1:{port}", "--inbox", self.inbox,
             *map(str, args)],
            cwd=tare.project, env={**tare.env, **(env or {})}, stdout=subprocess.PIPE, stderr=self.log_file, text=True)
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.log
        self.port = urlsplit(self.url).port

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        was_killed = self.process.poll() == -9
        self.process.terminate()
        self.process.communicate(timeout=120)
        assert kind or was_killed or self.process.returncode == 0, self.log

    def kill(self):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        with open(self.log_file.name, encoding="utf-8") as file:
            return file.read()

    @property
    def peak_memory(self):
        """In MB."""
        with open(f"/proc/{self.process.pid}/status") as file:
            return next(int(line.split()[1]) for line in file if line.startswith("VmHWM")) * 1024 / 1e6

    def connect(self):
        if self.tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=120, context=self.tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, path, body=None, token=None, headers=JSON):
        """Returns the response with its `text`. A body makes it a POST."""
        connection = self.connect()
        connection.request("GET" if body is None else "POST", path, json.dumps(body) if type(body) is dict else body,
                           {**headers, **({"Authorization": f"Bearer {token}"} if token else {})})
        response = connection.getresponse()
        response.text = response.read().decode()
        connection.close()
        return response

    def post(self, body, **options):
        """Returns the status and the answer."""
        response = self.ask("/v1/batches", body, **options)
        return response.status, json.loads(response.text)

    def get(self, path, **options):
        """Returns the value of each line."""
        response = self.ask(path, **options)
        assert response.status == 200, response.text
        return [json.loads(line) for line in response.text.split("\n")[:-1]]

    @property
    def health(self):
        return self.get("/healthz")[0]


def upload_through_stops(tare, stops, n_clients=4):
    """Ends a server with each of `stops`, "kill" or "terminate", under clients that send every batch until it is
    acknowledged. Returns the ids of the acknowledged runs, and of those that are then stored."""
    acknowledged, running, is_over = [], None, False

    def upload(client):
        for n in itertools.takewhile(lambda _: not is_over, itertools.count()):
            runs = pairs("1.4", "1.5", [n * n_clients + client])
            while not is_taken(batch(f"{client} {n}", *runs)):
                time.sleep(0.005)
            acknowledged.extend(run["event_id"] for run in runs)

    def is_taken(body):
        try:
            return (server := running) is not None and server.post(body)[0] in (200, 202)
        except (OSError, ValueError, http.client.HTTPException):
            return False

    clients = [threading.Thread(target=upload, args=[n], daemon=True) for n in range(n_clients)]
    for client in clients:
        client.start()
    chance = random.Random(1)
    for stop in [*stops, None]:
        with Server(tare) as server:
            running, enough = server, len(acknowledged) + chance.randrange(10, 100)
            wait_until(lambda: len(acknowledged) >= enough)
            if stop is None:
                is_over = True
                for client in clients:
                    client.join()
                return acknowledged, [run["event_id"] for run in server.get("/v1/runs?build=1.4&build=1.5")]
            running = None
            getattr(server.process, stop)()
            server.process.wait()
