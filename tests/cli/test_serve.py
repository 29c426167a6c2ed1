# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare serve`, and its address as a source. Every server here listens on loopback."""

import gzip
import http.server
import json
import os
import re
import resource
import socket
import sqlite3
import ssl
import subprocess
import threading
from urllib.parse import urlencode

import pytest
from serving import JSON, Server, batch, pairs, require_server, summary, upload_through_stops, wait_until

BUILDS = ["--baseline-build", "1.4", "--candidate-build", "1.5"]
TOKENS = {"TARE_UPLOAD_TOKEN": "up", "TARE_READ_TOKEN": "down"}


@pytest.fixture
def server(tare):
    with Server(tare) as running:
        yield running


def runs_path(*builds):
    return "/v1/runs?" + urlencode({"build": builds}, doseq=True)


def test_a_server_gives_the_verdict_of_a_file_with_the_same_runs(tare, server):
    runs = pairs("1.4", "1.5", range(20))
    assert [server.post(batch(run["event_id"], run))[0] for run in runs * 2] == [202] * 40 + [200] * 40
    assert server.health == {"batches": 40, "runs": 40, "sinks": []}
    assert server.get("/v1/builds") == [{"build": "1.4", "runs": 20}, {"build": "1.5", "runs": 20}]

    row, = tare.report("compare", server.url, *BUILDS)["rows"]
    assert (row["verdict"], row["bootstrap"]["pairs"]) == ("regression", 20)
    assert "is taken as" not in tare.run("compare", server.url, *BUILDS).stdout
    file = tare.write("runs.json", runs)
    for sources in [file], [server.url, file], [server.url, server.url + "/"]:
        assert tare.report("compare", *sources, *BUILDS)["rows"] == [row]
    assert "combat" in tare.run("show", server.url, "--build", "1.5").stdout
    assert "combat" in tare.run("rank", server.url, file, "--build", "1.5").stdout
    assert "Stored @1.4" in tare.run("import", server.url, "--build", "1.4").stderr
    assert "Already stored" in tare.run("import", file, "--build", "1.4").stderr

    for args, advice in [([], "“1.4”, “1.5”"), (BUILDS[:2], "Name both builds"), (BUILDS[2:], "Name both builds"),
                         ([*BUILDS[:3], "2"], "No run of the build “2”"), ([*BUILDS[:3], "1.4"], "the same build")]:
        assert advice in tare.run("compare", server.url, *args, status=2).stderr


def test_repeats_and_conflicts_are_those_of_import(tare, server):
    one, two, three = (summary("1.4", n, 16 + n) for n in range(3))
    respelled = {**dict(reversed(one.items())), "p95_ms": "16.0", "build": " 1.4 ", "memory_mb": None}
    changed = {**one, "p95_ms": 17}
    for body, status, n_new in [
        (batch("a", one, two), 202, 2),
        (batch("a", two, respelled), 200, 2),
        (batch("a", one), 409, None),
        (batch("b", three, changed), 409, None),
        (batch("b", three, {**three, "p95_ms": 1}), 409, None),
        (batch("b", two, three, three), 202, 1),
        (batch("c", three), 202, 0),
    ]:
        given, answer = server.post(body)
        assert (given, answer.get("new_runs")) == (status, n_new)
        tare.run("import", tare.write("batch.json", body), status=2 if status == 409 else 0)
    assert server.get(runs_path("1.4")) == [one, two, three]
    assert tare.report("show", "@1.4")["rows"] == tare.report("show", server.url, "--build", "1.4")["rows"]


def test_a_run_reads_back_as_it_was_sent(tare, server):
    text = """{"batch_id": 7, "runs": [{"event_id": 1.50, "build": 1.10, "pair_id": 1, // by hand
        "scene": "é \\"\\\\\\n\\u001b\\ud83d\\ude00", "frames_ms": [0.1, NaN, null, 1e-7, 16.600000000000001],
        "params": {"quality": "high"}, "gc_alloc_available": true, "memory_mb": NaN}]}"""
    saved = [text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16")]
    assert [server.post(body)[0] for body in saved] == [202, 200, 200]
    line = server.ask(runs_path("1.10")).text
    assert server.post(f'{{"batch_id": "7", "runs": [{line}]}}'.encode())[0] == 200
    from_file = tare.report("show", tare.write("a", text))
    assert tare.report("show", server.url, "--build", "1.10")["rows"] == from_file["rows"]


def test_bad_requests_are_told_why_and_store_nothing(server):
    run = summary("1.4", 1)
    for body, advice in [
        (b"", "batch"), (b'{"batch_id": "a", "runs": [', "batch:1"), (b"\0\1\2", "batch"), (b"[" * 1000, "200"),
        (run, "no batch"), (batch("a"), "no batch"), (batch(" ", run), "no batch"), (batch("a", 1, 2), "no batch"),
        (batch("a", {**run, "event_id": None}), "event_id"), (batch("a", {**run, "p95_ms": -1}), "negative"),
        (batch("a", {**run, "runs": []}), "of its own"), (batch("a", run, "text"), "has no"),
        (gzip.compress(json.dumps(batch("a", run)).encode()), "compressed"),
    ]:
        status, answer = server.post(body)
        assert status == 400 and advice in answer["error"], answer
    assert server.post(batch("a", run), headers={"Content-Type": "text/plain"})[0] == 415
    assert server.post(batch("a", run), headers={**JSON, "Host": "name.invalid"})[0] == 403
    statuses = {"/": 404, "/v1/batches": 405, "/v1/runs": 400, "/v1/runs?build=%ff": 400, "/v1/runs?build=x": 404,
                "/v1/order?build=a&build=a&pair=1": 400, "/v1/order?build=a&build=b": 400}
    assert {path: server.ask(path).status for path in statuses} == statuses
    assert server.health["batches"] == 0


def test_build_names_stay_text(tare, server):
    old, new = "'); DROP TABLE events; --", "a&build=b #%41+/ <b>|\"\x1b[31m\n2000 stored batch=x"
    assert server.post(batch(new, *pairs(old, new, range(8))))[0] == 202
    assert {entry["build"] for entry in server.get("/v1/builds")} == {old, new}
    args = ["compare", server.url, "--baseline-build", old, "--candidate-build", new]
    assert tare.report(*args)["counts"]["regression"] == 1
    printed = tare.run(*args).stdout + tare.run(*args[:2], status=2).stderr + server.log
    assert "\x1b" not in printed and "\n2000" not in printed
    assert "<b>" not in re.sub("`.*?`", "", tare.run(*args, "--format", "markdown").stdout)
    assert [line.split()[1] for line in server.log.splitlines()] == ["listening", "stored", "read", "read", "read"]


def test_orders_are_balanced_random_and_stable(tare):
    def list_first(server, *builds, **more):
        queries = [urlencode({"build": builds, "pair": f"p{n:02}", **more}, doseq=True) for n in range(1, 81)]
        orders = [server.get(f"/v1/order?{query}")[0]["order"] for query in queries]
        assert all(sorted(order) == ["A", "B"] for order in orders)
        return "".join(order[0] for order in orders)

    with Server(tare) as server:
        first = list_first(server, "A", "B")
        assert {first[i:i + 2] for i in range(0, 80, 2)} == {"AB", "BA"}
        assert list_first(server, "A", "B", device="Pixel 8") != first
    with Server(tare) as server:
        assert list_first(server, "B", "A") == first
        assert server.ask("/v1/order?build=A&build=B&pair=p01&format=text").text == f"{first[0]}\n{first[1]}\n"
    server.inbox.unlink()
    with Server(tare) as server:
        assert list_first(server, "A", "B") != first


def test_each_token_opens_only_its_own_routes(tare):
    files = ["--upload-token-file", tare.write("upload", "up\r\n")]
    with Server(tare, *files, env={**TOKENS, "TARE_UPLOAD_TOKEN": "overridden"}) as server:
        tokens = [None, "u", "upp", "overridden", "down", "up"]
        body = batch("a", *pairs("1.4", "1.5", [1]))
        assert [server.post(body, token=token)[0] for token in tokens] == [401] * 5 + [202]
        for path, allowed in {"/v1/builds": ["down"], runs_path("1.4"): ["down"], "/healthz": tokens,
                              "/v1/order?build=A&build=B&pair=1": ["down", "up"]}.items():
            assert [token for token in tokens if server.ask(path, token=token).status == 200] == allowed
        assert "TARE_READ_TOKEN" in tare.run("compare", server.url, *BUILDS, status=2).stderr
        tare.run("compare", server.url, *BUILDS, env=TOKENS)
        assert "no user name" in tare.run("show", server.url.replace("//", "//a:b@"), status=2).stderr
        assert "down" not in server.log


@pytest.mark.parametrize("args, env, advice", [
    (["--listen", "192.0.2.1:8470"], {}, "needs two tokens"),
    (["--listen", "192.0.2.1:8470"], {"TARE_UPLOAD_TOKEN": "up"}, "needs two tokens"),
    ([], {"TARE_READ_TOKEN": "down"}, "Only one token"),
    ([], dict.fromkeys(TOKENS, "same"), "are the same"),
    (["--read-token-file", os.devnull], TOKENS, "one word"),
    (["--listen", "127.0.0.1:99999"], {}, "an IP address and a port"),
    (["--timeout", "0"], {}, "whole number"),
    (["--certificate", "absent.pem"], {}, "absent.pem"),
])
def test_bad_settings_are_refused_before_anything_is_bound(tare, args, env, advice):
    require_server(tare)
    assert advice in tare.run("serve", "--listen", "127.0.0.1:0", *args, env=env, status=2).stderr
    # The inbox is opened before the socket.
    assert list(tare.home.iterdir()) == []


def test_only_an_inbox_is_used_as_one(tare, server):
    store = tare.project / "store.db"
    tare.run("import", tare.write("a.csv", "1\n2\n"), "--store", store)
    before = store.read_bytes()
    assert "another kind" in tare.run("serve", "--listen", "127.0.0.1:0", "--inbox", store, status=2).stderr
    assert store.read_bytes() == before
    assert "in use" in tare.run("serve", "--listen", f"127.0.0.1:{server.port}", status=2).stderr


def test_tls(tare):
    # LeakSanitizer crashes on its own guess at the thread-local storage of GnuTLS.
    tare.env["ASAN_OPTIONS"] = "intercept_tls_get_addr=0"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
                    "-subj", "/CN=tare", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key", "-out", "cert"],
                   cwd=tare.project, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tare.project / "cert")
    with Server(tare, "--certificate", "cert", "--key", "key", tls=trust) as server:
        assert server.url.startswith("https://")
        connection = server.connect()
        for status in 202, 200:
            connection.request("POST", "/v1/batches", json.dumps(batch("a", *pairs("1.4", "1.5", range(8)))), JSON)
            response = connection.getresponse()
            assert (response.status, json.load(response)["runs"]) == (status, 16)
        assert "TARE_CA_FILE" in tare.run("compare", server.url, *BUILDS, status=2).stderr
        tare.run("compare", server.url.replace("https", "http"), *BUILDS, status=2)
        tare.run("compare", server.url, *BUILDS, "--fail-on", "regression", env={"TARE_CA_FILE": "cert"}, status=1)


def test_a_huge_upload_is_refused_without_being_held(tare, server):
    body = json.dumps(batch("a", summary("1.4", 1))).encode()
    before = server.peak_memory
    for headers in JSON, {**JSON, "Content-Length": 64 << 20}:
        assert server.post((b" " * (1 << 20) for _ in range(64)), headers=headers)[0] == 413
    assert tare.is_sanitized or server.peak_memory - before < 16
    assert [server.post(body.ljust(size))[0] for size in ((1 << 20) + 1, 1 << 20)] == [413, 202]


def is_closed(client):
    try:
        return client.recv(1) == b""
    except ConnectionResetError:
        return True


def open_socket(server, text):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=120)
    client.sendall(text.encode())
    return client


def begin_upload(length):
    return f"POST /v1/batches HTTP/1.1\nHost: localhost\nContent-Type: application/json\nContent-Length: {length}\n\n"


def test_slow_clients_are_dropped(tare):
    with Server(tare, "--timeout", 1) as server:
        assert all(map(is_closed, [open_socket(server, text) for text in ("", "POST /v1/ba", begin_upload(9) + "{")]))
        assert server.log.count("reason=timeout") == 3


def test_connections_are_bounded_and_released(tare):
    with Server(tare, "--max-connections", 4, "--timeout", 600) as server:
        def count_sockets():
            with os.scandir(f"/proc/{server.process.pid}/fd") as entries:
                return sum("socket:" in os.path.realpath(entry) for entry in entries)

        silent = [open_socket(server, "") for _ in range(6)]
        assert all(map(is_closed, silent[:2]))
        assert [server.health["runs"] for _ in range(20)] == [0] * 20
        for client in silent:
            client.close()
        wait_until(lambda: count_sockets() == 1)


def test_unfinished_uploads_share_a_bounded_memory(tare):
    with Server(tare, "--timeout", 600) as server:
        body = json.dumps(batch("a", summary("1.4", 1))).encode().ljust(1 << 20)
        hoarders = [open_socket(server, begin_upload(1 << 20) + " " * ((1 << 20) - 1)) for _ in range(17)]
        wait_until(lambda: "status=503" in server.log)
        for client in hoarders:
            client.close()
        wait_until(lambda: server.post(body)[0] == 202)


def test_a_full_disk_answers_503_and_loses_nothing(tare, server):
    server.post(batch("first", summary("1.4", 0)))
    limit = server.inbox.with_name("inbox.db-wal").stat().st_size + 100_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
    batches = [batch(f"b{n}", summary("1.4", n)) for n in range(1, 12)]
    responses = [server.ask("/v1/batches", body) for body in batches]
    statuses = [response.status for response in responses]
    assert set(statuses) == {202, 503} and responses[-1].getheader("Retry-After") == "5"
    assert len(server.get(runs_path("1.4"))) == 1 + statuses.count(202)

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert [server.post(body)[0] for body in batches] == [200 if status == 202 else 202 for status in statuses]
    assert len(server.get(runs_path("1.4"))) == 12


def test_every_acknowledged_run_outlasts_kills_and_stops(tare):
    acknowledged, stored = upload_through_stops(tare, ["kill", "terminate", "kill", "kill"])
    assert sorted(stored) == sorted(acknowledged)
    assert sqlite3.connect(tare.project / "inbox.db").execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_long_answer_comes_whole(tare, server):
    runs = pairs("1.4", "1.5", range(1500))
    assert server.post(batch("a", *runs))[0] == 202
    assert server.get(runs_path("1.5", "1.4", "1.5")) == runs
    open_socket(server, f"GET {runs_path('1.4')} HTTP/1.1\nHost: localhost\n\n").close()
    assert tare.report("compare", server.url, *BUILDS)["rows"][0]["bootstrap"]["pairs"] == 1500


@pytest.mark.parametrize("status, headers, advice", [
    (200, {"Content-Type": "application/x-ndjson", "Tare-Runs": "3"}, "cut short"),
    (200, {"Content-Type": "text/html"}, "not that of “tare serve”"),
    (302, {"Location": "/elsewhere"}, "status 302"),
])
def test_another_server_s_answer_is_not_taken_for_runs(tare, status, headers, advice):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write("".join(json.dumps(run) + "\n" for run in pairs("1.4", "1.5", [1])).encode())

    require_server(tare)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        assert advice in tare.run("compare", f"http://127.0.0.1:{other.server_port}", *BUILDS, status=2).stderr


def test_tare_itself_needs_no_network_library(tare):
    assert b"libsoup-3" not in tare.program.read_bytes().split(b"GLIBC_")[0]
