# SPDX-License-Identifier: GPL-3.0-or-later
"""What forwarding costs `tare serve`, and how long a comparison takes by each route."""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

TESTS = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(TESTS), str(TESTS / "cli")]

from conftest import Tare  # noqa: E402
from serving import Server, batch, pairs, wait_until  # noqa: E402
from sinks import ClickHouse, MockKafka  # noqa: E402

PAIRS = {"small": 1_000, "large": 10_000, "other": 89_000}
PAIRS_PER_BATCH = 1_000
TRIALS = 3


def fill_inbox(tare):
    with Server(tare) as server:
        for name, count in PAIRS.items():
            for first in range(0, count, PAIRS_PER_BATCH):
                runs = pairs(f"{name} 1", f"{name} 2", range(first, first + PAIRS_PER_BATCH))
                assert server.post(batch(f"{name} {first}", *runs))[0] == 202


def forward(tare, title, *options):
    start = time.monotonic()
    with Server(tare, *options) as server:
        wait_until(lambda: server.health["sinks"][0]["backlog"] == 0)
        rate = server.health["runs"] / (time.monotonic() - start)
        print(f"Forwarding to {title}: {rate:,.0f} runs/s, {server.peak_memory:.0f} MB")


def time_comparison(tare, address, name):
    start = time.monotonic()
    [row] = tare.report("compare", address, "--baseline-build", f"{name} 1", "--candidate-build", f"{name} 2")["rows"]
    assert row["bootstrap"]["pairs"] == PAIRS[name]
    return time.monotonic() - start


def measure(tare, cluster, kafka):
    for server in cluster:
        server.configure(cluster)
        server.start()
        server.run_script("runs.sql", "whole")
        server.run_script("runs.sql", "sharded")
        server.run_script("shards.sql", "sharded")
    kafka.create_topic("tare-runs")
    routes = {"one ClickHouse": cluster[0].get_address("whole"), "two shards": cluster[0].get_address("sharded")}

    fill_inbox(tare)
    for title, address in routes.items():
        forward(tare, title, "--clickhouse", address)
    forward(tare, "the mock of Kafka", "--kafka", kafka.brokers)
    with Server(tare) as server:
        for name in ("small", "large"):
            for title, address in {"the inbox": server.url, **routes}.items():
                seconds = statistics.median(time_comparison(tare, address, name) for _ in range(TRIALS))
                print(f"Comparing {PAIRS[name]:,} pairs from {title}: {seconds:.2f} s")


def main():
    with tempfile.TemporaryDirectory() as folder, closing(MockKafka()) as kafka:
        cluster = [ClickHouse(Path(folder, name)) for name in ("first", "second")]
        try:
            measure(Tare(Path(folder)), cluster, kafka)
        finally:
            for server in cluster:
                server.kill()


if __name__ == "__main__":
    main()
