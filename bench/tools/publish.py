#!/usr/bin/env python3
"""Runs the rows that the manual's tables name, and rewrites their figures.

A table's first cell names a row's path, and a heading names a contender, a fact or
`time`. Each name stands in backticks or in an HTML comment. Other cells stay as they are.
A contender is given as a ratio, or with `:ms` after its name in milliseconds. Of several
names with commas between them, a row takes the first that it has.
"""

from __future__ import annotations

import argparse
import json
import math
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "docs/performance.md", ROOT / "README.md"]
NAME = re.compile(r"(?:`|<!-- )([^` ]+)(?:`| -->)")
PATH = re.compile(r"/[^/]+/[^/]+/\d+")
MACHINE = re.compile(r"^Measured on .*$", re.MULTILINE)

MILLISECONDS = {"ms": 1.0, "us": 1e-3, "ns": 1e-6}


class TableRow(NamedTuple):
    line: int
    path: str
    columns: dict[int, list[str]]


class Run(NamedTuple):
    machine: str
    cells: dict[str, dict[str, str]]  # By the row's path, then by column.


def cells_of(line: str) -> list[str]:
    return [cell.strip() for cell in line.strip()[1:-1].split("|")]


def table_rows(lines: list[str]) -> Iterator[TableRow]:
    columns: dict[int, list[str]] = {}
    for number, line in enumerate(lines):
        if not line.startswith("|"):
            continue
        names = {i: found[1] for i, cell in enumerate(cells_of(line)) if (found := NAME.search(cell))}
        if number == 0 or not lines[number - 1].startswith("|"):
            columns = {i: name.split(",") for i, name in names.items()}
        elif PATH.fullmatch(names.get(0, "")):
            yield TableRow(number, names[0], columns)


def figure(value: float, digits: int = 3) -> str:
    """So many significant digits, and never an exponent."""
    rounded = float(f"{value:.{digits}g}")
    decimals = digits - 1 - math.floor(math.log10(abs(rounded))) if value else 0
    return f"{rounded:,.{max(decimals, 0)}f}"


def parse_run(report: dict[str, Any]) -> Run:
    context = report["context"]
    if context["missing"]:
        sys.exit(f"The run went without {context['missing']}: install them first.")
    cells: dict[str, dict[str, str]] = {}
    for result in report["benchmarks"]:
        path, _, contender = result["run_name"].rpartition("/")
        row = cells.setdefault(path, {})
        unit = result["label"].split()[0]
        row[contender] = figure(result["ratio"], 2) + "×"
        row[f"{contender}:ms"] = figure(result["time"] * MILLISECONDS[unit], 2) + " ms"
        if contender == context["backend"]:
            row |= {k: figure(v) for k, v in result.items() if isinstance(v, float)}
            row["time"] += f" {unit}"
            row["time:ms"] = row[f"{contender}:ms"]
    machine = f"{context['cpu']}, with {context['backend']}; {context['compiler']}"
    return Run(machine, cells)


def read_run(path: Path) -> Run:
    try:
        return parse_run(json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"{path} is not the output of sightlane_bench --json: {error!r}")


def filled(page: str, run: Run) -> str:
    lines = page.split("\n")
    for row in table_rows(lines):
        if row.path not in run.cells:
            sys.exit(f"The run lacks {row.path}.")
        cells = cells_of(lines[row.line])
        for i, names in row.columns.items():
            if not any(name in other for name in names for other in run.cells.values()):
                sys.exit(f"No row of the run has the column {names[0]}.")
            cells[i] = next(filter(None, map(run.cells[row.path].get, names)), "")
        lines[row.line] = "| " + " | ".join(cells) + " |"
    return MACHINE.sub(lambda _: f"Measured on {run.machine}.", "\n".join(lines))


def measure(pages: list[str], program: list[str], effort: str) -> Path:
    rows = [row for page in pages for row in table_rows(page.split("\n"))]
    paths = sorted({row.path for row in rows})
    columns = sorted({name.removesuffix(":ms") for row in rows for names in row.columns.values() for name in names})
    output = ROOT / "build/run.json"
    output.parent.mkdir(exist_ok=True)
    options = ["--effort", effort, "--only", ",".join(columns), "--json", str(output)]
    try:
        subprocess.run([*program, *options, *paths], check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"{program[0]} failed, so no page was changed.")
    return output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("run", type=Path, nargs="?", help="what --json wrote, in place of a new run")
    add("--program", help="a built sightlane_bench, in place of ./dev bench")
    add("--effort", default="2", help="as for ./dev bench (default: 2)")
    add("--page", type=Path, help="rewrite only this page")
    options = parser.parse_args()

    try:
        paths = [options.page] if options.page else PAGES
        pages = {path: path.read_text(encoding="utf-8") for path in paths}
    except OSError as error:
        sys.exit(str(error))
    program = [options.program] if options.program else [str(ROOT / "dev"), "bench"]
    run = read_run(options.run or measure([*pages.values()], program, options.effort))
    # Every page is filled before any is written, so that a failure changes none.
    for path, text in [(path, filled(page, run)) for path, page in pages.items()]:
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
