# SPDX-License-Identifier: GPL-3.0-or-later
"""The store loses nothing and overwrites nothing. tests/unit/store/test-kill.c covers kill -9."""

import ctypes
import gzip
import os
import resource
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

PAGE = 32768
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def results(tare, name, level, count=9):
    return tare.write(f"{name}-{level}.csv", "name,value\n" + "".join(f"{name},{level + i}\n" for i in range(count)))


def query(store, sql):
    with closing(sqlite3.connect(store, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def dump(store):
    """All that the store holds. Its bytes would also show free pages, which a rollback does not restore."""
    with closing(sqlite3.connect(store)) as database:
        return list(database.iterdump())


def run_limited(tare, limit, *args):
    """Runs Tare after `limit` has restricted the child process."""
    return subprocess.run([tare.program, *map(str, args)], cwd=tare.project, env=tare.env, preexec_fn=limit,
                          capture_output=True, text=True, timeout=120)


def obey_permissions():
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


@pytest.fixture
def store(tare):
    tare.run("baseline", results(tare, "a", 1), "--name", "old")
    return tare.home / ".local/share/tare/tare.db"


@pytest.mark.parametrize("attempt", range(5))
def test_eight_writers_create_and_share_a_store(tare, attempt):
    def write(number):
        tare.run("baseline", results(tare, "shared", number), "--name", f"n{number}")
        tare.run("baseline", results(tare, "growing", number), "--add")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))
    sets = tare.report("list")["sets"]
    assert sorted(entry["name"] for entry in sets if entry["name"]) == [f"n{number}" for number in range(8)]
    assert sorted(entry["runs"] for entry in sets if entry["baseline"]) == [1, 8]
    assert query(tare.home / ".local/share/tare/tare.db", "PRAGMA integrity_check") == [("ok",)]


def test_a_failing_write_keeps_the_old_baseline(tare, store):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size + 4 * PAGE, size + 4 * PAGE))

    before, size = dump(store), store.stat().st_size
    done = run_limited(tare, limit_file_size, "baseline", results(tare, "a", 2, count=100_000))
    assert (done.returncode, "free some space" in done.stderr.lower()) == (2, True), done.stderr
    assert [(path.name, path.stat().st_size) for path in store.parent.iterdir()] == [("tare.db", size)]
    assert dump(store) == before
    assert tare.report("show", "@baseline")["candidate"]["label"] == "old"


@pytest.mark.parametrize("began_as", [1, 2])
def test_removing_a_set_gives_its_space_back(tare, data, began_as):
    store = tare.home / ".local/share/tare/tare.db"
    if began_as == 1:
        store.parent.mkdir(parents=True)
        store.write_bytes(gzip.decompress((data / "store/version-1.db.gz").read_bytes()))
    tare.run("import", results(tare, "small", 1))
    size = store.stat().st_size
    for name in "first", "second":
        tare.run("baseline", results(tare, name, 1, count=100_000), "--name", name)
        assert store.stat().st_size > size + 500_000
        tare.run("remove", "@" + name)
        assert store.stat().st_size <= size + PAGE
    assert query(store, "PRAGMA auto_vacuum") == [(1,)] and query(store, "PRAGMA page_size") == [(PAGE,)]
    assert query(store, "PRAGMA integrity_check") == [("ok",)]


def test_a_full_disk_keeps_the_old_baseline(tare):
    """The disk is a small tmpfs in a mount namespace that ends with the script."""
    script = """
        mount -t tmpfs -o size=3m tmpfs "$HOME" || exit
        echo mounted
        "$0" baseline "$1" --name old; echo $?
        "$0" baseline "$2"; echo $?
        cat /dev/zero > "$HOME/filler"
        "$0" baseline "$3"; echo $?
        "$0" compare "$3" --format json | grep -c -m 1 '"label": "old"'
        rm "$HOME/filler"
        "$0" baseline "$3"; echo $?
    """
    files = results(tare, "a", 1), results(tare, "a", 2, count=400_000), results(tare, "a", 3)
    done = subprocess.run(["unshare", "--map-root-user", "--mount", "sh", "-c", script, tare.program, *files],
                          cwd=tare.project, env=tare.env, capture_output=True, text=True, timeout=120)
    if not done.stdout.startswith("mounted"):
        pytest.skip("this user cannot have a mount namespace")
    assert done.stdout.split()[1:] == ["0", "2", "2", "1", "0"], done.stderr
    assert done.stderr.lower().count("free some space") == 2


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_store_can_be_read(tare, store, locked):
    path, candidate, before = store if locked == "file" else store.parent, results(tare, "a", 2), store.read_bytes()
    path.chmod(0o555)
    if subprocess.run(["test", "-w", path], preexec_fn=obey_permissions).returncode == 0:
        pytest.skip("this user can write anywhere")
    done = run_limited(tare, obey_permissions, "baseline", candidate)
    assert (done.returncode, "read-only" in done.stderr) == (2, True), done.stderr
    assert run_limited(tare, obey_permissions, "compare", candidate).returncode == 0
    path.chmod(0o755)
    assert [file.read_bytes() for file in store.parent.iterdir()] == [before]


def make_foreign(store):
    store.unlink()
    query(store, "CREATE TABLE notes (text)")


def overwrite_pages(store):
    content = store.read_bytes()
    store.write_bytes(content[:PAGE] + b"\xa5" * (len(content) - PAGE))


@pytest.mark.parametrize("spoil, cause", [
    (lambda store: store.write_text("my notes\n" * 500), "not a database"),
    (lambda store: store.write_text("x"), "not a database"),
    (lambda store: store.write_bytes(store.read_bytes()[:3 * PAGE + 17]), "corrupt"),
    (overwrite_pages, "corrupt"),
    (lambda store: query(store, "DROP TABLE promotions"), "corrupt"),
    (lambda store: query(store, "PRAGMA user_version = 99"), "newer Tare"),
    (make_foreign, "another program"),
], ids=["text", "one byte", "truncated", "overwritten", "table gone", "newer", "foreign"])
def test_an_unusable_store_is_left_alone(tare, store, spoil, cause):
    spoil(store)
    before, candidate = store.read_bytes(), results(tare, "a", 2)
    for command in (["baseline", candidate], ["compare", candidate], ["list"], ["remove", "@old"]):
        message = tare.run(*command, status=2).stderr
        assert cause in message and "tare.db" in message
    assert store.read_bytes() == before
    tare.run("compare", results(tare, "a", 1), candidate)


def test_a_set_that_lost_its_contents(tare, store):
    query(store, "DELETE FROM contents")
    assert "corrupt" in tare.run("show", "@old", status=2).stderr


def test_any_damaged_page_stops_a_write(tare, store):
    content, candidate = store.read_bytes(), results(tare, "a", 2)
    for start in range(0, len(content), PAGE):
        damaged = content[:start] + b"\xa5" * PAGE + content[start + PAGE:]
        store.write_bytes(damaged)
        tare.run("baseline", candidate, status=2)
        assert store.read_bytes() == damaged


def test_a_store_that_is_no_file(tare):
    os.mkfifo(tare.project / "pipe")
    for path in (".", "pipe"):
        assert "--store" in tare.run("baseline", results(tare, "a", 1), "--store", path, status=2).stderr


def test_a_version_1_store_opens(tare, data):
    """The fixture never changes: tests/data/store/README.md says what it holds."""
    store, sources = tare.home / ".local/share/tare/tare.db", data / "store"
    store.parent.mkdir(parents=True)
    store.write_bytes(gzip.decompress((sources / "version-1.db.gz").read_bytes()))
    query(store, f"UPDATE projects SET root = CAST(x'{os.fsencode(tare.project.resolve()).hex()}' AS TEXT)")

    assert [(entry["name"], entry["baseline"]) for entry in tare.report("list")["sets"]] == [
        ("1.1", False), ("1.0", False), ("every-field", True)]
    assert tare.run("export", "@baseline").stdout == tare.run("export", sources / "every-field.json").stdout
    assert tare.report("compare", "@1.0", "@1.1")["rows"] == tare.report("compare", sources / "batch.json")["rows"]
    assert "nothing changed" in tare.run("import", sources / "batch.json").stderr
    tare.run("baseline", "@1.1")
