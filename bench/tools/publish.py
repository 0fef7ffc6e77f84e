#!/usr/bin/env python3
"""Turns a run of `sightlane_bench --json` into the figures of docs/performance.md, and its chart."""

from __future__ import annotations

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import ports
from chart import frame_time_chart
from results import Row, Run, Table, Verdict, figure

BEGIN = "<!-- From here to the closing comment, bench/tools/publish.py writes this page. -->"
END = "<!-- End of the generated part. -->"
CHART = "frame-time.svg"
LONGEST_LIST = 16  # As in the benchmark's own list of targets.
CLEAR_WIN = 1.05


def markdown(header: Sequence[str], lines: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    rule = ["---" if i < text_columns else "--:" for i in range(len(header))]
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, rule, *lines])


def label(row: Row) -> str:
    return f"`{row['name']}` at {row['size']:,}"


def ratio_table(table: Table, backend: str) -> list[str]:
    rows = []
    for row in table["rows"]:
        cells = {"": f"`{row['name']}`", "n": f"{row['size']:,}", backend: ""}
        for timing in row["timings"]:
            own = timing["contender"] == backend
            cells[timing["contender"]] = f"**{figure(timing['time'])}**" if own else figure(timing["ratio"]) + "×"
        cells.update({fact["name"]: figure(fact["value"]) for fact in row["facts"]})
        if row["listed"]:
            rows.append(cells)
    columns = list(dict.fromkeys(column for cells in rows for column in cells))
    return [
        f"### {table['title']}",
        f"In bold, {table['unit']} on {backend}. Then the others' times over that: above 1×, they are slower.",
        markdown(columns, [[cells.get(column, "") for column in columns] for cells in rows]),
    ]


def peer_wins(rows: Sequence[Row]) -> list[str]:
    wins: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        best = min((t for t in row["timings"] if t["is_peer"]), key=lambda t: t["ratio"], default=None)
        if best is not None and 1 / best["ratio"] > CLEAR_WIN:
            wins[row["name"]].append(f"{best['contender']} {1 / best['ratio']:.2f}× at {row['size']:,}")
    margin = f"more than {CLEAR_WIN - 1:.0%}"
    if not wins:
        return ["### Where a peer wins", f"No peer was {margin} faster on any row."]
    return [
        "### Where a peer wins",
        f"Every row on which the fastest peer was {margin} faster, and its speed over Sightlane's.",
        markdown(["Row", "Fastest peer"], [[f"`{name}`", "; ".join(cases)] for name, cases in wins.items()], 2),
    ]


def measurements(judged: Sequence[tuple[Row, Verdict]]) -> str:
    def one(row: Row, verdict: Verdict) -> str:
        return f"{label(row)}: " + ("not run" if verdict["measured"] is None else figure(verdict["measured"]))

    if len(judged) <= LONGEST_LIST:
        return "<br>".join(one(*pair) for pair in judged)
    return f"{len(judged)} rows; the worst is " + one(*min(judged, key=lambda pair: pair[1]["margin"]))


def targets(rows: Sequence[Row]) -> list[str]:
    by_target: dict[str, list[tuple[Row, Verdict]]] = defaultdict(list)
    for row in rows:
        for verdict in row["verdicts"]:
            by_target[verdict["target"]].append((row, verdict))
    lines = [
        [target, *(measurements([p for p in judged if (p[1]["margin"] >= 1) == met]) for met in (True, False))]
        for target, judged in by_target.items()
    ]
    return ["### Targets", markdown(["Target", "Met", "Missed"], lines, 3)]


def inner_loops(estimates: Sequence[ports.Estimate]) -> list[str]:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for e in estimates:
        spills = f" ({e.stack_accesses:.2f})" if e.stack_accesses else ""
        cells[e.kernel][f"{e.backend} on {e.model}"] = f"{e.cycles:.2f}{spills}"
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    return [
        "### Inner loops (estimates)",
        "Cycles per element at the port bound, from llvm-mca's models: these are not measurements. In brackets,"
        " stack accesses per element, where a loop spills.",
        markdown(["", *columns], [[f"`{kernel}`", *(row[c] for c in columns)] for kernel, row in cells.items()]),
    ]


def generated_part(run: Run, estimates: Sequence[ports.Estimate]) -> str:
    rows = [row for table in run["tables"] for row in table["rows"]]
    missing = f" Not installed, so left out: {run['missing']}." if run["missing"] else ""
    blocks = [
        f"From one run of `./dev bench{run['arguments']}` on {run['cpu']}; {run['compiler']}.{missing}",
        f"![Frame time against agent count]({CHART})",
    ]
    # The longest table is the least read, so it goes last.
    *tables, longest = sorted(run["tables"], key=lambda t: (t["key"] == "kernels", t["key"] == "peers"))
    for table in tables:
        blocks += ratio_table(table, run["backend"])
    blocks += peer_wins(rows) + targets(rows) + (inner_loops(estimates) if estimates else [])
    return "\n\n".join(blocks + ratio_table(longest, run["backend"]))


def read_run(path: Path) -> tuple[Run, list[Row]]:
    """The run, and the rows to chart."""
    try:
        run: Run = json.loads(path.read_text(encoding="utf-8"))
        charted = [r for t in run["tables"] if t["key"] == "perception" for r in t["rows"] if r["name"] == "uniform"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"{path} is not the output of sightlane_bench --json: {error!r}")
    if len(charted) < 2:
        sys.exit(f"{path} lacks the uniform perception rows: run the benchmark without a filter")
    return run, charted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, help="the file that --json wrote")
    parser.add_argument("--build", type=Path, default=ports.ROOT / "build/release", help="the build that made it")
    parser.add_argument("--page", type=Path, default=ports.ROOT / "docs/performance.md", help="the chart goes beside it")
    parser.add_argument("--mca", help="the llvm-mca for the NEON estimates")
    parser.add_argument("--no-neon", action="store_true", help="leave them out: they need a cross compiler and qemu")
    options = parser.parse_args()

    run, charted = read_run(options.run)
    page = options.page.read_text(encoding="utf-8") if options.page.is_file() else ""
    before, begin, rest = page.partition(BEGIN)
    _, end, after = rest.partition(END)
    if not (begin and end):
        sys.exit(f"{options.page} needs the line {BEGIN} and, later, {END}")

    native = options.build / "bench/ports.tsv"
    if not native.is_file():
        print(f"There is no {native}, so this machine's inner loops are left out.", file=sys.stderr)
    estimates = ports.read_estimates(native) if native.is_file() else []
    if not options.no_neon:
        print("Building for NEON, to read its inner loops.", file=sys.stderr)
        estimates += ports.neon_estimates(ports.find_mca(options.mca))

    chart = frame_time_chart(charted, run["backend"], run["cpu"])
    page = f"{before}{BEGIN}\n\n{generated_part(run, estimates)}\n\n{END}{after}"
    options.page.with_name(CHART).write_text(chart, encoding="utf-8")
    options.page.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
