# SPDX-License-Identifier: GPL-3.0-or-later
"""`tare serve`, and its address as a source. Every server here listens on loopback."""

import pytest
from serving import Server, batch, pairs

BUILDS = ["--baseline-build", "1.4", "--candidate-build", "1.5"]


@pytest.fixture
def server(tare):
    with Server(tare) as running:
        yield running


def test_a_server_gives_the_verdict_of_a_file_with_the_same_runs(tare, server):
    runs = pairs("1.4", "1.5", range(20))
    assert [server.post(batch(run["event_id"], run))[0] for run in runs * 2] == [202] * 40 + [200] * 40
    row, = tare.report("compare", server.url, *BUILDS)["rows"]
    assert row == tare.report("compare", tare.write("runs.json", runs), *BUILDS)["rows"][0]
    assert row["verdict"] == "regression"
