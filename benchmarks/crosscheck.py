"""The time of the cross-checks, with the start-up of Lean included."""

import time
from dataclasses import replace

from uat import crosscheck, lean
from uat.crosscheck.checks.interpolation import interpolant_against_fractions
from uat.crosscheck.harness import execute
from uat.progress import silent


def grids(count):
    """Each instance is a grid: its interpolant's weights and six values, in Lean and in Python."""
    return [replace(interpolant_against_fractions, cases=range(count))]


def main():
    core = lean.core()
    print("| Cross-checks, one Lean process | Instances | Seconds | Target |")
    print("|---|---|---|---|")
    for name, checks, target in [
        ("All that `uat check` runs", crosscheck.all_checks(), "30"),
        ("Interpolation", grids(1), ""),
        ("Interpolation", grids(1_000), ""),
        ("Interpolation", grids(10_000), "10"),
        ("Interpolation", grids(20_000), ""),
    ]:
        start = time.perf_counter()
        results = execute(checks, core, silent).values()
        seconds = time.perf_counter() - start
        if failed := [f"{r.name}: {r.detail}" for r in results if not r.ok]:
            raise SystemExit("\n".join(failed))
        print(f"| {name} | {sum(r.instances for r in results):,} | {seconds:.1f} | {target} |")


if __name__ == "__main__":
    main()
