"""`python -m uat` is the `uat` command."""

from uat.cli import main

if __name__ == "__main__":
    main(prog_name="uat")
