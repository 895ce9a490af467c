"""Getting Mathlib by Lake's usual means, from a local repository that stands in for it."""

import json

import pytest

import uat
from scratch import git
from uat.lean import Toolchain, mathlib
from uat.lean.lake import lake

pytestmark = pytest.mark.lean


@pytest.fixture
def required_by_git(project, monkeypatch):
    """The project, with the stand-in as a git dependency and a toolchain that counts as elan's."""
    upstream = project.path / "standin"
    git(upstream, "init", "-q")
    git(upstream, "add", "Mathlib", "lakefile.toml")
    git(upstream, "commit", "-qm", "Stand in")
    manifest = json.loads((project.path / "lake-manifest.json").read_bytes())
    (entry,) = [entry for entry in manifest["packages"] if entry["name"] == "mathlib"]
    project.edit("lakefile.lean", entry["url"], str(upstream))
    entry.update(url=str(upstream), rev=git(upstream, "rev-parse", "HEAD"))
    entry.update(configFile="lakefile.toml")
    (project.path / "lake-manifest.json").write_text(json.dumps(manifest))
    project.remove_mathlib()
    for name, value in project.env.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(Toolchain, "from_conda", False)
    return project


def test_the_cache_is_fetched_once_and_then_serves_offline(required_by_git, monkeypatch):
    fetches = []

    def lake_with_a_cache(toolchain, root, *args, **options):
        if args == ("exe", "cache", "get"):
            fetches.append(args)
            args = ("build", "+Mathlib.Basic")
        return lake(toolchain, root, *args, **options)

    monkeypatch.setattr(mathlib, "lake", lake_with_a_cache)
    root = required_by_git.path
    assert uat.check(root, offline=True, cross_checks=False).scope == "core"
    assert not fetches and not (root / ".lake/packages").exists()
    assert not uat.update_index(root).problems
    report = uat.check(root, offline=True, cross_checks=False)
    assert report.ok and report.scope == "full" and len(fetches) == 1
    assert uat.load_index(root).overridden == ()


def test_without_a_cache_mathlib_is_not_compiled(required_by_git):
    report = uat.check(required_by_git.path, cross_checks=False)
    assert report.scope == "core" and "`lake exe cache get` could not" in report.notes[0]
    assert not list((required_by_git.path / ".lake/packages").rglob("*.olean"))
