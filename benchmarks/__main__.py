"""Run the timing suites, and print a Markdown table for each: `python -m benchmarks [SUITE...]`."""

import importlib
import pkgutil

import click

from benchmarks import measure, suites

NAMES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option(
    "--up-to", default=48.0, show_default=True, help="Skip pictures with more megapixels."
)
def main(names: tuple[str, ...], up_to: float) -> None:
    """Time seamcarve beside its peers. All suites take about an hour on a quiet machine."""
    measure.largest_megapixels = up_to
    for name in names or NAMES:
        print(f"\n## {name}\n")
        for number, row in enumerate(importlib.import_module(f"benchmarks.suites.{name}").run()):
            if not number:
                print("| " + " | ".join(row) + " |\n" + "|---" * len(row) + "|")
            print("| " + " | ".join(row.values()) + " |", flush=True)


main()
