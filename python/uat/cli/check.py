"""`uat check`."""

import sys
from dataclasses import asdict

import click

from uat.cli.output import json_option, offline_option, print_json, print_problems, show_progress
from uat.library.report import Report, Verdict

_STATUS = {
    "proved": ("proved", "green"),
    "recorded": ("recorded, not checked", "yellow"),
    "unchecked": ("not checked", "yellow"),
    "failed": ("FAILED", "bold red"),
}


@click.command("check")
@click.option("--strict", is_flag=True, help="Fail unless every theorem is checked and replayed.")
@click.option("--all", "everything", is_flag=True, help="Give every theorem a row of the table.")
@click.option("--no-cross-checks", is_flag=True, help="Leave out the numerical instances.")
@offline_option
@json_option
def command(
    strict: bool, everything: bool, no_cross_checks: bool, offline: bool, as_json: bool
) -> None:
    """Check the proofs, audit their axioms, and cross-check them numerically."""
    from uat.library.checking import check

    with show_progress() as progress:
        report = check(
            strict=strict, offline=offline, cross_checks=not no_cross_checks, progress=progress
        )
    if as_json:
        counts = {"ok": report.ok, "checked": report.checked, "not_checked": report.not_checked}
        print_json(counts | asdict(report))
    else:
        _print_table(report, everything)
        _print_summary(report)
    sys.exit(0 if report.ok else 1)


def _print_table(report: Report, everything: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def status(verdict: Verdict) -> Text:
        lines = [Text(*_STATUS[verdict.status])]
        own = [result for result in report.cross_checks if result.theorem == verdict.name]
        for kind in ("exact", "sampled"):
            results = [result for result in own if result.kind == kind]
            if not all(result.ok for result in results):
                lines.append(Text(f"{kind} instances FAIL", "bold red"))
            elif results:
                lines.append(Text(f"+ {sum(r.instances for r in results):,} {kind}", "dim"))
        return Text("\n").join(lines)

    with_instances = {result.theorem for result in report.cross_checks}
    rows = [
        verdict
        for verdict in report.theorems
        if everything
        or verdict.headline
        or verdict.name in with_instances
        or verdict.status == "failed"
    ]
    table = Table(box=box.HORIZONTALS, show_lines=True, pad_edge=False, expand=True)
    table.add_column("Claim", ratio=3, overflow="fold")
    table.add_column("Theorem", ratio=2, overflow="fold")
    table.add_column("Status", no_wrap=True)
    for verdict in sorted(rows, key=lambda verdict: not verdict.headline):
        name = verdict.name.removeprefix("UAT.")
        table.add_row(Text(verdict.claim or "(a lemma)"), Text(name), status(verdict))
    Console(width=None if sys.stdout.isatty() else 130).print(table)
    if len(rows) < len(report.theorems):
        click.echo(f"The table shows {len(rows)} of {len(report.theorems)} theorems; see --all.")


def _print_summary(report: Report) -> None:
    for kind, label in [("exact", "Computed exactly"), ("sampled", "Only sampled")]:
        results = [result for result in report.cross_checks if result.kind == kind]
        if results:
            passed = [result for result in results if result.ok]
            total = sum(result.instances for result in passed)
            click.echo(
                f"{label}: {len(passed)} of {len(results)} checks pass, {total:,} instances."
            )
    replay = ", and leanchecker replayed them" if report.replayed else ""
    click.echo(f"Lean {report.lean}: {report.audited:,} declarations were audited{replay}.")
    for note in report.notes:
        click.echo(note)
    print_problems(report.problems)
    recorded = any(verdict.status == "recorded" for verdict in report.theorems)
    click.echo(
        f"{'OK' if report.ok else 'FAILED'}: {report.checked} theorems checked on this run, "
        f"{report.not_checked} not checked{' (recorded in the index)' if recorded else ''}."
    )
