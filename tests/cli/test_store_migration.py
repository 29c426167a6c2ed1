# SPDX-License-Identifier: GPL-3.0-or-later
"""A store of version 1 gives the answers that it gave, before, during and after its migration."""

import gzip
import json
import os
import resource
import signal
import subprocess

import pytest

from test_store_reliability import PAGE, dump, obey_permissions, query, run_limited

PARSE = "name,value,unit\nparse,{0}.1,ms\nparse,{0}.3,ms\nparse,{0}.2,ms\n"


@pytest.fixture
def store(tare, data):
    path = tare.home / ".local/share/tare/tare.db"
    path.parent.mkdir(parents=True)
    path.write_bytes(gzip.decompress((data / "store/version-1-history.db.gz").read_bytes()))
    query(path, f"UPDATE projects SET root = CAST(x'{os.fsencode(tare.project.resolve()).hex()}' AS TEXT)")
    tare.write("new.csv", "name,value\nnew,1\n")
    return path


@pytest.fixture
def answers(data):
    return json.loads(gzip.decompress((data / "store/version-1-history.json.gz").read_bytes()))


def known_part(new, old):
    """Keys may have been added since."""
    if isinstance(old, dict):
        return {key: known_part(new[key], old[key]) for key in old}
    if isinstance(old, list) and len(old) == len(new):
        return [known_part(*both) for both in zip(new, old)]
    return new


def check_answers(tare, answers, limit=None):
    def ask(*args):
        done = run_limited(tare, limit, *args)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    listed = [entry for entry in ask("list", "--format", "json")["sets"] if entry["label"] != "new.csv"]
    assert known_part(listed, answers["list"]) == answers["list"]
    for reference, exported in answers["exports"].items():
        assert known_part(ask("export", reference), exported) == exported
    assert ask("compare", tare.write("c.csv", PARSE.format(20)), "--format", "json")["baseline"]["label"] == "main"


def version(store):
    return query(store, "PRAGMA user_version")[0][0]


@pytest.mark.parametrize("locked", [None, "file", "folder"])
def test_reading_leaves_it_as_it_is(tare, store, answers, locked):
    path, before = store if locked == "file" else store.parent, store.read_bytes()
    path.chmod(0o555 if locked else 0o755)
    if locked and subprocess.run(["test", "-w", path], preexec_fn=obey_permissions).returncode == 0:
        pytest.skip("this user can write anywhere")
    check_answers(tare, answers, obey_permissions)
    if locked:
        assert "read-only" in run_limited(tare, obey_permissions, "import", "new.csv").stderr
    path.chmod(0o755)
    assert [file.read_bytes() for file in store.parent.iterdir()] == [before]


def test_migrating_keeps_the_answers_and_the_blobs(tare, store, answers):
    blobs = "SELECT id, checksum, details, samples FROM series ORDER BY id"
    before = query(store, blobs)
    assert "@#9" in tare.run("import", "new.csv").stderr
    assert (version(store), query(store, blobs)[:len(before)]) == (2, before)
    assert query(store, "PRAGMA foreign_key_check") == []
    assert query(store, "SELECT median FROM points WHERE content = 2") == [(pytest.approx(11.7e6),)]
    check_answers(tare, answers)


def test_a_migrated_store_has_the_schema_of_a_new_one(tare, store):
    tare.run("import", "new.csv")
    tare.run("import", "new.csv", "--store", "new.db")
    for sql in ("SELECT type, name, tbl_name FROM sqlite_schema",
                "SELECT s.name, c.* FROM sqlite_schema AS s, pragma_table_info(s.name) AS c",
                "SELECT s.name, k.* FROM sqlite_schema AS s, pragma_foreign_key_list(s.name) AS k"):
        assert set(query(store, sql)) == set(query(tare.project / "new.db", sql))


def test_old_sets_go_on(tare, store, data):
    assert "Nothing was added" in tare.run("baseline", tare.write("a.csv", PARSE.format(12)), "--add").stderr
    assert "Already stored as @#1" in tare.run("import", tare.write("a.csv", PARSE.format(10))).stderr
    assert "nothing changed" in tare.run("import", data / "store/batch.json").stderr
    assert version(store) == 1

    assert "3 runs" in tare.run("baseline", tare.write("a.csv", PARSE.format(13)), "--add").stderr
    assert tare.report("show", "@main")["rows"][0]["candidate"]["median"] == pytest.approx(12.2e6)
    assert "succeeds @#2" in tare.run("baseline", tare.write("a.csv", PARSE.format(14)), "--name", "main").stderr
    assert "nothing changed" in tare.run("import", data / "store/batch.json").stderr


def test_a_damaged_series_does_not_stop_it(tare, store):
    query(store, "UPDATE series SET checksum = 0 WHERE set_id = 1")
    tare.run("import", "new.csv")
    assert "corrupt" in tare.run("show", "@#1", status=2).stderr
    tare.run("show", "@main")


def import_until_disk_is_full(tare, n_pages):
    size = n_pages * PAGE + PAGE // 2
    return run_limited(tare, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)), "import", "new.csv")


def import_until_killed(tare, n_writes):
    if subprocess.run(["strace", "true"], capture_output=True).returncode != 0:
        pytest.skip("this user cannot trace programs")
    tracer = ["strace", "-e", "trace=pwrite64", "-e", f"inject=pwrite64:signal=KILL:when={n_writes + 1}"]
    return subprocess.run([*tracer, tare.program, "import", "new.csv"], cwd=tare.project, capture_output=True,
                          env={**tare.env, "ASAN_OPTIONS": "detect_leaks=0"}, timeout=120)


@pytest.mark.parametrize("interrupt, step, status", [(import_until_disk_is_full, 3, 2),
                                                     (import_until_killed, 29, -signal.SIGKILL)])
def test_an_interrupted_migration_loses_nothing(tare, store, answers, interrupt, step, status):
    """It is stopped at another write each time: to the journal, then to the store."""
    before, statuses = dump(store), []
    for count in range(0, 100 * step, step):
        statuses.append(interrupt(tare, count).returncode)
        if statuses[-1] == 0:
            break
        assert len(tare.report("list")["sets"]) == len(answers["list"])
        assert (version(store), dump(store)) == (1, before)
    assert len(statuses) > 10 and statuses[-1] == 0
    assert set(statuses[:-1]) == {status}
    check_answers(tare, answers)
