# SPDX-License-Identifier: GPL-3.0-or-later
"""Importing run summaries is idempotent, and each batch is all or nothing."""

import json

import pytest


def runs(pairs, builds=("1.0", "1.1")):
    return [{"event_id": f"{build}-{pair}", "build": build, "pair_id": f"p{pair}", "scenario": "combat",
             "p95_ms": 10 + 3 * side + pair / 10, "memory_mb": 200}
            for pair in pairs for side, build in enumerate(builds)]


def deliver(tare, batch_id, records, *options, status=0):
    content = {"batch_id": batch_id, "runs": records} if batch_id else records
    return tare.run("import", "-", *options, stdin=json.dumps(content), status=status)


def stored(tare):
    return {entry["name"]: entry["runs"] for entry in tare.report("list")["sets"]}


def store_bytes(tare):
    return (tare.home / ".local/share/tare/tare.db").read_bytes()


def test_batches_fill_a_set_for_each_build(tare):
    deliver(tare, "first", runs(range(4)))
    deliver(tare, "second", runs(range(2, 10)))
    assert stored(tare) == {"1.0": 10, "1.1": 10}
    row, = tare.report("compare", "@1.0", "@1.1")["rows"]
    assert (row["verdict"], row["bootstrap"]["pairs"], row["bootstrap"]["excluded"]) == ("regression", 10, 0)


@pytest.mark.parametrize("batch_id", ["batch", None])
@pytest.mark.parametrize("has_events", [True, False])
def test_a_retry_changes_nothing(tare, batch_id, has_events):
    records = [{key: value for key, value in run.items() if has_events or key != "event_id"} for run in runs(range(3))]
    deliver(tare, batch_id, records)
    before = store_bytes(tare)
    assert "nothing changed" in deliver(tare, batch_id, [dict(reversed(run.items())) for run in records]).stderr
    assert store_bytes(tare) == before


def test_a_known_batch_with_other_content_conflicts(tare):
    deliver(tare, "batch", runs(range(3)))
    before = store_bytes(tare)
    assert "“batch”" in deliver(tare, "batch", runs([7], builds=["2.0"]), status=2).stderr
    assert store_bytes(tare) == before


@pytest.mark.parametrize("change", [{"p95_ms": 99}, {"build": "3.0"}, {"scenario": "menu"}])
def test_a_known_event_with_other_content_conflicts(tare, change):
    deliver(tare, "first", runs(range(3)))
    fresh = runs([7], builds=["2.0", "1.0"])
    assert "“1.1-0”" in deliver(tare, "second", fresh + [{**runs([0])[1], **change}], status=2).stderr
    assert stored(tare) == {"1.0": 3, "1.1": 3}
    deliver(tare, "second", fresh)
    assert stored(tare) == {"1.0": 4, "1.1": 3, "2.0": 1}


def test_a_batch_of_known_events_is_remembered(tare):
    deliver(tare, "first", runs(range(3)))
    deliver(tare, "second", runs(range(2)))
    deliver(tare, "second", runs(range(4)), status=2)


def test_a_removed_build_can_be_imported_again(tare):
    deliver(tare, "batch", runs(range(3)))
    tare.run("remove", "@1.1")
    deliver(tare, "batch", runs(range(3)))
    assert stored(tare) == {"1.0": 3, "1.1": 3}


def test_each_file_of_a_folder_is_a_batch(tare):
    tare.write("inbox/1.json", {"batch_id": "a", "runs": runs([1])})
    tare.write("inbox/2.json", {"batch_id": "b", "runs": runs([2])})
    tare.write("inbox/README.md", "Deliveries land here.\n")
    assert "README.md" in tare.run("import", "inbox").stderr
    tare.write("inbox/3.json", {"batch_id": "c", "runs": runs([3])})
    tare.write("inbox/10.json", {"batch_id": "a", "runs": runs([4])})
    assert "10.json" in tare.run("import", "inbox", status=2).stderr
    assert stored(tare) == {"1.0": 3, "1.1": 3}


def test_a_name_needs_one_build(tare):
    deliver(tare, "batch", runs(range(3)))
    assert "--build" in deliver(tare, "batch", runs(range(3)), "--name", "copy", status=2).stderr
    deliver(tare, "batch", runs(range(3)), "--name", "copy", "--build", "1.1")
    assert stored(tare) == {"1.0": 3, "1.1": 3, "copy": 3}


def test_a_build_may_be_called_baseline(tare):
    deliver(tare, "batch", runs(range(9), builds=["baseline", "candidate"]))
    assert tare.report("compare", "@baseline", "@candidate")["counts"]["regression"] == 1
