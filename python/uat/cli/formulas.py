"""What `uat fit` and `uat certify` share: their options, and formulas that start with a minus."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

interval_option = click.option(
    "--on", nargs=2, required=True, metavar="A B", help="The interval, such as 0 6 or -pi pi."
)
lean_option = click.option("--lean", type=PATH, help="Write the theorem as a Lean file.")
plot_option = click.option("--plot", type=PATH, help="Write a plot as PNG, SVG or PDF.")


class FormulaCommand(click.Command):
    """A command that reads `-cos(x)` as an argument and not as a cluster of short options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        counts = {
            name: 0 if param.is_flag else param.nargs
            for param in self.get_params(ctx)
            if isinstance(param, click.Option)
            for name in param.opts
        }
        options: list[str] = []
        arguments: list[str] = []
        words = iter(args)
        for word in words:
            if word == "--":
                arguments.extend(words)
            elif word.startswith("--") or word in counts:
                name, attached, _ = word.partition("=")
                count = max(counts.get(name, 0) - len(attached), 0)
                values = list(islice(words, count))
                if len(values) < count or any(value in counts for value in values):
                    needed = "two end points" if name == "--on" else "a value"
                    raise click.UsageError(f"Option {name!r} needs {needed}.", ctx)
                options += [word, *values]
            else:
                (options if counts.get(word[:2]) else arguments).append(word)
        if len(arguments) > sum(isinstance(param, click.Argument) for param in self.params):
            extra = f"Too many arguments: {' '.join(map(repr, arguments))}."
            if all(word.partition("=")[0] in counts for word in options if word[:2] == "--"):
                raise click.UsageError(f"{extra} Put a formula with spaces in quotes.", ctx)
        return super().parse_args(ctx, [*options, "--", *arguments])


def print_rows(title: str, rows: Iterable[tuple[str, str]], files: Iterable[Path | None]) -> None:
    """Print a result as a heading, labelled lines, and the files that were written."""
    written = ", ".join(str(path) for path in files if path is not None)
    click.echo(title)
    for label, text in [*rows, *([("wrote", written)] if written else [])]:
        click.echo(f"  {label:<10}{text}")
