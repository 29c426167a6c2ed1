# SPDX-License-Identifier: GPL-3.0-or-later
"""From the recorder through `tare serve` to ClickHouse and Kafka, and back to a verdict."""

import http.server
import json
import random
import shutil
import sqlite3
import statistics
import threading
from contextlib import closing
from operator import itemgetter

import pytest
from devices import WARM_UP, Device, compile_recorder
from serving import Server, batch, pairs, require_server, summary, wait_until
from sinks import ClickHouse, MockKafka, reserve_port

BUILDS = ("--baseline-build", "1.4", "--candidate-build", "1.5")
TOPIC_AUTHORIZATION_FAILED = 29
NOT_ENOUGH_REPLICAS = 19


@pytest.fixture(autouse=True)
def needs_server(tare):
    require_server(tare)


@pytest.fixture(scope="module")
def shared_servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clickhouse")
    cluster = [ClickHouse(folder / name) for name in ("first", "second")]
    for server in cluster:
        server.configure(cluster)
    with closing(MockKafka()) as kafka:
        yield cluster, kafka
        for server in cluster:
            server.kill()


@pytest.fixture
def cluster(shared_servers):
    for server in shared_servers[0]:
        server.start()
    return shared_servers[0]


@pytest.fixture
def kafka(tare, shared_servers):
    if b"librdkafka.so" not in (tare.program.parent / "tare-serve").read_bytes():
        pytest.skip("Tare was built without librdkafka")
    shared_servers[1].set_up(True)
    return shared_servers[1]


def create_table(cluster, database):
    cluster[0].run_script("runs.sql", database)
    return cluster[0].get_address(database)


def create_shards(cluster, database):
    for server in cluster:
        server.run_script("runs.sql", database)
        server.run_script("shards.sql", database)
    return cluster[0].get_address(database)


def wait_for_delivery(server):
    try:
        wait_until(lambda: all(sink["backlog"] == 0 for sink in server.health["sinks"]))
    finally:
        print(server.log)


def wait_for_failure(server):
    wait_until(lambda: all(sink["is_failing"] for sink in server.health["sinks"]))


def forward_inbox(tare, address):
    """Sends everything, whether or not it was sent before."""
    with closing(sqlite3.connect(tare.project / "inbox.db")) as inbox, inbox:
        inbox.execute("DELETE FROM cursors")
    with Server(tare, "--clickhouse", address) as server:
        wait_for_delivery(server)


def test_a_spool_uploaded_twice_gives_one_verdict_by_every_route(tare, cluster, tmp_path):
    generator = random.Random(1)
    runs = [(build, f"p{pair}", order, [round(generator.gauss(16, 1) * factor, 3) for _ in range(600)])
            for pair in range(20)
            for order, (build, factor) in enumerate([("1.5", 1.22), ("1.4", 1)][::(-1) ** pair], 1)]
    p95 = {(build, pair): sorted(frames)[570 - 1] for build, pair, _, frames in runs}
    change = statistics.mean(p95["1.5", pair] / p95["1.4", pair] - 1 for build, pair in p95 if build == "1.4")
    table, shards = create_table(cluster, "whole"), create_shards(cluster, "sharded")
    cluster[0].query("SYSTEM STOP MERGES")
    device = Device(compile_recorder(tmp_path / "recorder"), tmp_path / "device")
    tokens = {"TARE_UPLOAD_TOKEN": "up", "TARE_READ_TOKEN": "down"}

    with reserve_port() as holder:
        port = holder.getsockname()[1]
        device.record([(build, pair, order, WARM_UP + frames) for build, pair, order, frames in runs])
        assert "will be sent again" in device.run("upload", f"http://127.0.0.1:{port}", status=1).stderr
        assert len(device.read_waiting()) == 40
        assert "Nothing listens" in tare.run("compare", f"http://127.0.0.1:{port}", *BUILDS, status=2).stderr
        shutil.copytree(device.waiting, tmp_path / "copy")
        with Server(tare, "--clickhouse", table, port=port, env=tokens) as server:
            for _ in range(2):
                shutil.copytree(tmp_path / "copy", device.waiting, dirs_exist_ok=True)
                device.run("upload", server.url + "/", env=tokens)
                assert device.read_waiting() == []
            wait_for_delivery(server)
            [row] = tare.report("compare", server.url, *BUILDS, env=tokens)["rows"]
    for address in (table, shards, shards):
        forward_inbox(tare, address)

    assert (row["verdict"], row["bootstrap"]["pairs"]) == ("regression", 20)
    assert row["change"] == pytest.approx(change, rel=1e-5) and change == pytest.approx(0.22, abs=0.01)
    assert int(cluster[0].query("SELECT count() FROM whole.runs")) >= 80
    assert all(int(server.query("SELECT count() FROM sharded.runs_shard")) > 0 for server in cluster)
    for address in (table, shards, cluster[1].get_address("sharded")):
        assert tare.report("compare", address, *BUILDS)["rows"] == [row]
        assert "1.5" in tare.run("compare", address, status=2).stderr
    cluster[0].query("SYSTEM START MERGES")


def test_every_acknowledged_run_counts_once_after_each_sink_and_the_server_were_down(tare, cluster, kafka):
    address = create_shards(cluster, "outage")
    kafka.create_topic("tare-runs")
    impatient = tare.write("kafka.properties", "\ufeff# Fail soon.\r\nmessage.timeout.ms = 300\r\n")
    sinks = ("--clickhouse", address, "--kafka", kafka.brokers)
    acknowledged = []

    def upload(server, first):
        runs = pairs("1.4", "1.5", range(first, first + 25))
        assert server.post(batch(f"b{first}", *runs))[0] == 202
        acknowledged.extend(runs)

    with Server(tare, *sinks) as server:
        upload(server, 0)
        wait_for_delivery(server)
        upload(server, 25)
        server.kill()
    cluster[1].kill()
    kafka.set_up(False)
    with Server(tare, *sinks, "--kafka-properties", impatient) as server:
        upload(server, 50)
        wait_for_failure(server)
        assert all(sink["backlog"] >= 50 for sink in server.health["sinks"])
        # The user's profile would skip the shard that is down.
        assert "ClickHouse refused" in tare.run("compare", address, *BUILDS, status=2).stderr
        server.kill()
    cluster[0].kill()
    with Server(tare, *sinks) as server:
        upload(server, 75)
        wait_until(lambda: "forwarding-failed" in server.log)
        kafka.refuse_next_requests(NOT_ENOUGH_REPLICAS, TOPIC_AUTHORIZATION_FAILED)
        kafka.set_up(True)
        for each in cluster:
            each.start()
        wait_for_delivery(server)
        assert "Topic authorization failed" in server.log

    messages = kafka.read("tare-runs")
    assert all(key == json.loads(value)["event_id"] for key, value in messages)
    # This ClickHouse leaves a consumer group sooner than the mock admits it, so the test does the consuming.
    create_table(cluster, "consumed")
    cluster[0].run_script("kafka.sql", "consumed", kafka.brokers)
    cluster[0].query("CREATE TABLE consumed.messages AS consumed.runs_topic ENGINE = Memory")
    cluster[0].query("INSERT INTO consumed.messages FORMAT JSONEachRow\n" + "".join(value for _, value in messages))
    cluster[0].query("INSERT INTO consumed.runs SELECT * FROM consumed.messages")
    for database in ("outage", "consumed"):
        rows = cluster[0].query(f"SELECT * FROM {database}.runs FINAL FORMAT JSONEachRow").splitlines()
        stored = [json.loads(json.loads(row)["body"]) for row in rows]
        assert sorted(stored, key=itemgetter("event_id")) == sorted(acknowledged, key=itemgetter("event_id"))
        [row] = tare.report("compare", cluster[0].get_address(database), *BUILDS)["rows"]
        assert (row["bootstrap"]["pairs"], row["change"]) == (100, pytest.approx(0.22))


def test_the_server_stops_cleanly_while_kafka_is_down(tare, kafka):
    kafka.set_up(False)
    with Server(tare, "--kafka", kafka.brokers) as server:
        assert server.post(batch("b", summary("1.4", 1)))[0] == 202
        assert [(sink["name"], sink["backlog"]) for sink in server.health["sinks"]] == [("kafka", 1)]


def test_two_collectors_that_disagree_on_an_event_leave_a_conflict(tare, cluster):
    address = create_table(cluster, "conflict")
    for p95 in (16, 17):
        with Server(tare, "--clickhouse", address, "--inbox", f"{p95}.db") as server:
            server.post(batch("b", summary("1.4", 1, p95), summary("1.5", 1)))
            wait_for_delivery(server)
    cluster[0].query("OPTIMIZE TABLE conflict.runs FINAL")

    assert "“1.4-1” was delivered before with other content" in tare.run("compare", address, *BUILDS, status=2).stderr


def test_names_stay_text_and_absent_figures_stay_absent(tare, cluster):
    address = create_table(cluster, "names")
    names = ["a') OR ('1'='1", 'b\\"&query=%27;\t--\u2028\x7f é🙂']
    odd = summary("odd", 1, "12.5", memory_mb=None, gc_alloc_bytes=0, scene=7, samples=1e25, over_budget_share=1e-7)
    with Server(tare, "--clickhouse", address.replace("clickhouse:", "http:") + "/") as server:
        assert server.post(batch("b", odd, *pairs(*names, range(8))))[0] == 202
        wait_for_delivery(server)

    report = tare.report("compare", address, "--baseline-build", names[0], "--candidate-build", names[1])

    assert [report[side]["build"] for side in ("baseline", "candidate")] == names
    assert [row["bootstrap"]["pairs"] for row in report["rows"]] == [8]
    assert cluster[0].query("SELECT p95_ms, memory_mb, gc_alloc_bytes, scene, platform FROM names.runs "
                            "WHERE build = 'odd'") == "12.5\t\\N\t\\N\t7\t\n"
    assert "“1.4”" in tare.run("compare", address, *BUILDS, status=2).stderr
    assert "odd" in tare.run("compare", address, status=2).stderr


def test_credentials_come_from_the_environment_or_a_file(tare, cluster):
    address = create_table(cluster, "guarded")
    user = {"TARE_CLICKHOUSE_USER": "ada"}
    with Server(tare, "--clickhouse", address, env={**user, "TARE_CLICKHOUSE_PASSWORD": "hunter2"}) as server:
        # So many that ClickHouse hangs up before they are all sent.
        server.post(batch("b", *pairs("1.4", "1.5", range(400))))
        wait_for_failure(server)
        assert "Wrong password" in server.log and "hunter2" not in server.log
    with Server(tare, "--clickhouse", address, env={**user, "TARE_CLICKHOUSE_PASSWORD": "pass wörd"}) as server:
        wait_for_delivery(server)

    password = tare.write("password", "pass wörd\r\n".encode("utf-16"))
    report = tare.report("compare", address, *BUILDS, env={**user, "TARE_CLICKHOUSE_PASSWORD_FILE": str(password)})
    assert report["counts"]["regression"] == 1
    assert "absent" in tare.run("compare", cluster[0].get_address("absent"), *BUILDS, status=2).stderr


def test_a_200_that_is_cut_short_or_from_another_program_is_not_believed(tare):
    class Impostor(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response_only(200)
            self.end_headers()
            rows = [[json.dumps(run)] for run in pairs("1.4", "1.5", range(8))]
            self.wfile.write(json.dumps({"data": rows})[:-2].encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Impostor) as impostor:
        threading.Thread(target=impostor.serve_forever, args=[0.02], daemon=True).start()
        address = f"clickhouse://127.0.0.1:{impostor.server_port}"
        assert "cut short" in tare.run("compare", address, *BUILDS, status=2).stderr
        with Server(tare, "--clickhouse", address) as server:
            server.post(batch("b", summary("1.4", 1)))
            wait_for_failure(server)
            assert server.health["sinks"][0]["backlog"] == 1
        impostor.shutdown()


def test_bad_options_are_explained_without_repeating_secrets(tare, kafka, cluster):
    address = cluster[0].get_address("tare")
    tare.write("bare", "# first\nhunter2\n")
    tare.write("unknown", "sasl.pasword=hunter2\n")
    tare.write("unsafe", "acks=1\n")
    for options, message in [
        (["--clickhouse", address.replace("//", "//ada:hunter2@")], "TARE_CLICKHOUSE_PASSWORD"),
        (["--clickhouse", address + "?password=hunter2"], "TARE_CLICKHOUSE_PASSWORD"),
        (["--clickhouse", address + "/runs"], "clickhouse://HOST:PORT/DATABASE"),
        (["--clickhouse", address.split("//")[1]], "clickhouse://HOST:PORT/DATABASE"),
        (["--kafka-topic", "runs"], "need --kafka"),
        (["--kafka", ""], "HOST:PORT"),
        (["--kafka", kafka.brokers, "--kafka-topic", "my runs"], "--kafka-topic"),
        (["--kafka", kafka.brokers, "--kafka-properties", "bare"], "bare:2: "),
        (["--kafka", kafka.brokers, "--kafka-properties", "unknown"], "unknown:1: "),
        (["--kafka", kafka.brokers, "--kafka-properties", "unsafe"], "acks"),
    ]:
        complaint = tare.run("serve", "--listen", "127.0.0.1:0", *options, status=2).stderr
        assert message in complaint and "hunter2" not in complaint
