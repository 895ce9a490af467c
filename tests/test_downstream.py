"""A separate Lake project that requires this one."""

import json
import shutil

import pytest

from uat.lean.lake import BuildError, lake
from uat.lean.mathlib import dependencies

GAUSSIAN = """\
import UAT

open UAT Real

theorem isUniversal_gaussian {K : Set (Fin 3 → ℝ)} (hK : IsCompact K) :
    IsUniversal (fun t ↦ exp (-t ^ 2)) K :=
  isUniversal_of_not_isPolynomial (by fun_prop)
    (not_isPolynomial_of_bounded (c := 1) (s := 1) (t := 0) (by simp [sq_nonneg]) (by simp)) hK
"""


@pytest.fixture
def downstream(root, tmp_path):
    """A project whose manifest points at the packages that the checkout already has."""
    paths = {"uat": root, "uatCore": root / "core"} | {d.name: d.path for d in dependencies(root)}
    packages = [
        {
            "type": "path",
            "name": name,
            "dir": str(path),
            "inherited": name != "uat",
            "configFile": "lakefile.lean" if (path / "lakefile.lean").exists() else "lakefile.toml",
        }
        for name, path in paths.items()
    ]
    manifest = json.loads((root / "lake-manifest.json").read_bytes())
    manifest |= {"name": "user", "packages": packages}
    (tmp_path / "lake-manifest.json").write_text(json.dumps(manifest))
    (tmp_path / "lakefile.toml").write_text(
        f'name = "user"\n[[require]]\nname = "uat"\npath = {json.dumps(str(root))}\n'
        '[[lean_lib]]\nname = "User"\n'
    )
    shutil.copy(root / "lean-toolchain", tmp_path)
    return tmp_path


@pytest.mark.mathlib
def test_a_new_activation_takes_under_ten_lines(toolchain, downstream):
    assert len(GAUSSIAN.splitlines()) < 10
    (downstream / "User.lean").write_text(GAUSSIAN, encoding="utf-8")
    assert "warning" not in lake(toolchain, downstream, "build", "User", offline=True)
    assert (downstream / ".lake/build/lib/lean/User.olean").exists()


@pytest.mark.mathlib
def test_the_same_proof_fails_for_a_polynomial(toolchain, downstream):
    square = GAUSSIAN.replace("exp (-t ^ 2)", "t ^ 2")
    (downstream / "User.lean").write_text(square, encoding="utf-8")
    with pytest.raises(BuildError, match=r"User\.lean:8"):
        lake(toolchain, downstream, "build", "User", offline=True)
