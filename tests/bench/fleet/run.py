# SPDX-License-Identifier: GPL-3.0-or-later
"""How fast `tare serve` stores batches, beside a commit for each, and what it keeps through kills."""

import argparse
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from conftest import BUILD, Tare  # noqa: E402
from serving import JSON, Server, batch, summary, upload_through_stops  # noqa: E402

CONNECTIONS = 32
TRIALS = 3
SECONDS = 2
STORED_RUNS = 1_000_000


def count_cpu_seconds(server):
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def load(tare, *args):
    """Returns batches a second, milliseconds of the server's CPU for each, and its peak memory."""
    with Server(tare, *args, command=[BUILD / "tare-serve"]) as server:
        before = server.health["batches"]
        command = [BUILD / "tests/bench/fleet/fleet-load", server.port, CONNECTIONS, SECONDS, 100_000, 1]
        count, seconds = map(float, subprocess.check_output(list(map(str, command))).split())
        assert server.health["batches"] - before == count
        return count / seconds, count_cpu_seconds(server) / count * 1000, server.peak_memory


def compare_commits(tare, title):
    trials = [(load(tare), load(tare, "--max-group", 1)) for _ in range(TRIALS)]
    for name, results in zip(["together", "each"], zip(*trials)):
        rates, cpu, memory = zip(*results)
        print(f"{title}, committed {name}: {statistics.median(rates):,.0f} batches/s ({min(rates):,.0f} to "
              f"{max(rates):,.0f}), {statistics.median(cpu):.3f} ms of CPU each, {max(memory):.0f} MB")
    print(f"{title}, ratio: {statistics.median(together[0] / each[0] for together, each in trials):.1f}")


def measure_speed(tare):
    compare_commits(tare, "New inbox")
    # Uploading them would take minutes. Each run gets a batch of its own, and both get random ids.
    database = sqlite3.connect(tare.project / "inbox.db")
    database.executescript(f"""
        PRAGMA journal_mode = OFF; PRAGMA cache_size = -400000;
        CREATE TEMP TABLE ids AS WITH RECURSIVE n (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT {STORED_RUNS})
          SELECT i, lower(hex(randomblob(16))) AS id FROM n ORDER BY id;
        CREATE TEMP TABLE model AS SELECT * FROM events LIMIT 1;
        INSERT INTO events SELECT NULL, ids.id, digest, 'old ' || (ids.rowid / 50000), body FROM ids, model;
        INSERT INTO batches SELECT ids.id, digest, 1 FROM ids, model;""")
    database.close()
    compare_commits(tare, f"{STORED_RUNS:,} runs stored ({(tare.project / 'inbox.db').stat().st_size / 1e6:.0f} MB)")


def measure_refusal(tare):
    with Server(tare) as server:
        server.post(batch("first", summary("1.4", 1)))
        before = server.peak_memory
        statuses = [server.post((b" " * (1 << 20) for _ in range(64)), headers=headers)[0]
                    for headers in (JSON, {**JSON, "Content-Length": 64 << 20})]
        print(f"64 MB, chunked and not: {statuses}, peak memory {before:.1f} MB before, {server.peak_memory:.1f} after")


def measure_reading(tare):
    for n_pairs in 5_000, 50_000:
        builds = f"old {n_pairs}", f"new {n_pairs}"
        with Server(tare) as server:
            for build in builds:
                for start in range(0, n_pairs, 2500):
                    runs = [summary(build, start + n, 16 + n % 7) for n in range(2500)]
                    assert server.post(batch(f"{build} {start}", *runs))[0] == 202
        with Server(tare) as server:
            start, cpu = time.monotonic(), sum(os.times()[2:4])
            tare.run("compare", server.url, "--baseline-build", builds[0], "--candidate-build", builds[1])
            print(f"Comparing {n_pairs:,} pairs: {time.monotonic() - start:.2f} s, {sum(os.times()[2:4]) - cpu:.2f} s "
                  f"of CPU; the server took {count_cpu_seconds(server):.2f} s and {server.peak_memory:.0f} MB")


def measure_kills(tare):
    acknowledged, stored = upload_through_stops(tare, ["kill"] * 100, n_clients=8)
    print(f"100 kills: {len(acknowledged):,} runs acknowledged, {len(stored):,} stored, "
          f"{len(set(acknowledged) - set(stored))} lost, {len(stored) - len(set(stored))} twice")
    assert sorted(acknowledged) == sorted(stored)


def main():
    parts = {"speed": measure_speed, "refusal": measure_refusal, "reading": measure_reading, "kills": measure_kills}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    print(f"Load average: {os.getloadavg()[0]:.1f}")
    for name in [only] if only else parts:
        # /tmp may be in memory, where a commit costs nothing.
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:
            parts[name](Tare(Path(folder)))


if __name__ == "__main__":
    main()
