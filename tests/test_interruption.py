"""An interrupted run, or two at once, corrupts neither the index nor a cache."""

import os
import signal
import uuid

import pytest

from uat import cache

GROWTH = "UAT/Growth.lean"


def edit_a_comment(project):
    """The edit is new to every cache, and leaves each position as it was."""
    project.edit(GROWTH, "end UAT", f"end UAT -- {uuid.uuid4()}")


@pytest.mark.lean
def test_a_run_stopped_at_any_step_leaves_all_in_order(project):
    before = project.index_file.read_bytes()
    edit_a_comment(project)
    stops = [("Built", signal.SIGKILL), ("Reading", signal.SIGTERM), ("Tracing", signal.SIGINT)]
    for step, number in stops:
        with project.start("index", start_new_session=True) as process:
            assert any(step in line for line in process.stderr)
            os.killpg(process.pid, number)
            assert "Traceback" not in process.communicate()[1]
        assert process.returncode in (-number, 128 + number)
        assert project.index_file.read_bytes() == before
    assert project.uat("index").stdout.endswith(": 0 changes.\n")
    assert project.check()["ok"]
    assert [file.name for file in project.index_file.parent.iterdir()] == ["index.json"]


@pytest.mark.lean
def test_two_runs_at_once(project):
    edit_a_comment(project)
    processes = [project.start("index") for _ in range(2)]
    logs = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0, 0], logs
    assert sum("Tracing" in log for log in logs) == 1
    assert project.check()["ok"]


def test_a_damaged_cache_entry_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setenv("UAT_CACHE", str(tmp_path))
    cache.remember("shelf", "key", "line\r\nand ⊢ more")
    assert cache.recall("shelf", "key") == "line\r\nand ⊢ more"
    entry = tmp_path / "shelf/key"
    entry.write_bytes(entry.read_bytes()[:-6])
    assert cache.recall("shelf", "key") is None
    assert cache.recall("shelf", "other") is None
