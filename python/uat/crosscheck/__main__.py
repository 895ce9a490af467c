"""`python -m uat.crosscheck`: bind the cross-checks to the statements as they now are."""

from pathlib import Path

import click

from uat.crosscheck import all_checks, binding
from uat.errors import UATError
from uat.index import Index, load_index


@click.command()
@click.option("--index", type=click.Path(path_type=Path), help="Read this index file instead.")
def main(index: Path | None) -> None:
    """Record the indexed statements as those that the cross-checks test, and print what changed.

    Run it after `uat index`, once you have read each check against its changed theorem.
    """
    names = [name for check in all_checks() for name in check.bound_to]
    try:
        current = Index.read(index) if index else load_index()
        changes = binding.review(names, current)
    except UATError as error:
        raise click.UsageError(str(error)) from error
    click.echo("\n".join(changes) or "No statement or definition has changed.")
    if missing := sorted(set(names) - current.declarations.keys()):
        raise click.ClickException("\n  ".join(["checks are bound to what is gone:", *missing]))


if __name__ == "__main__":
    main()
