"""Which Lean is chosen, on machines made of shell scripts."""

import pytest

from scratch import ROOT, Project
from uat.errors import ToolchainError
from uat.lean import find_toolchain, toolchain


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def fake_lean(prefix, version="4.33.0"):
    banner = f"Lean (version {version}, x86_64-unknown-linux-gnu, commit abc123, Release)"
    script(prefix / "bin/lean", f'[ "$1" = --version ] && echo "{banner}" || echo "{prefix}"')


def fake_elan(machine, *, can_install):
    """It knows `elan run NAME lean ARG` and `elan toolchain install NAME`, and logs installs."""
    fake_lean(machine / "official")
    install = f': > "{machine}/has"' if can_install else "echo no network >&2; exit 1"
    script(
        machine / "bin/elan",
        f'if [ "$1" = run ]; then [ -f "{machine}/has" ] && "{machine}/official/bin/lean" "$4"\n'
        f'else echo "$3" >> "{machine}/installs"; {install}; fi',
    )
    script(machine / "bin/lean", f': > "{machine}/proxy was started"')


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """No Lean and no elan, and a conda-forge that supplies any version."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "no elan"))
    monkeypatch.setenv("UAT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(toolchain, "_install_from_conda_forge", lambda v, at: fake_lean(at, v))
    return tmp_path


def test_elan_is_preferred(machine):
    fake_elan(machine, can_install=True)
    assert find_toolchain(ROOT).prefix == machine / "official"
    assert find_toolchain(ROOT, offline=True).githash == "abc123"
    assert (machine / "installs").read_text() == "leanprover/lean4:v4.33.0\n"
    assert not (machine / "proxy was started").exists()


def test_conda_forge_serves_when_elan_cannot_and_elan_is_not_asked_every_time(machine):
    fake_elan(machine, can_install=False)
    for _ in range(2):
        assert find_toolchain(ROOT).prefix == machine / "cache/toolchains/4.33.0"
    assert len((machine / "installs").read_text().splitlines()) == 1


def test_lean_on_the_path_serves_only_in_the_right_version(machine):
    fake_lean(machine)
    assert find_toolchain(ROOT).prefix == machine
    fake_lean(machine, "4.20.0")
    assert find_toolchain(ROOT).prefix == machine / "cache/toolchains/4.33.0"


def test_offline_installs_nothing(machine):
    fake_elan(machine, can_install=True)
    with pytest.raises(ToolchainError, match="offline"):
        find_toolchain(ROOT, offline=True)
    assert not (machine / "installs").exists() and not (machine / "cache").exists()


def test_a_failed_install_says_what_to_install_and_is_not_trusted_later(machine, monkeypatch):
    def fail_halfway(version, prefix):
        fake_lean(prefix, version)
        raise ToolchainError("connection lost")

    monkeypatch.setattr(toolchain, "_install_from_conda_forge", fail_halfway)
    with pytest.raises(ToolchainError, match=r"(?s)connection lost.*Install elan"):
        find_toolchain(ROOT)
    with pytest.raises(ToolchainError):
        find_toolchain(ROOT, offline=True)


@pytest.mark.parametrize("wrong", [None, "4.20.0"])
def test_check_exits_2_on_a_missing_or_wrong_toolchain(machine, wrong):
    if wrong:
        fake_lean(machine, wrong)
    error = Project(ROOT).uat("check", "--offline", status=2).stderr
    assert "Lean 4.33.0 is needed" in error and "Install elan" in error
    assert (f"{machine} holds Lean 4.20.0" in error) == bool(wrong)


def test_a_toolchain_file_that_names_no_release(machine):
    (machine / "lean-toolchain").write_text("stable\n")
    with pytest.raises(ToolchainError, match="lean-toolchain must name a Lean release"):
        find_toolchain(machine)
