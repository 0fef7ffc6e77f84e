"""The JSON that `sightlane_bench --json` writes."""

from __future__ import annotations

import math
from typing import TypedDict


class Timing(TypedDict):
    contender: str
    is_peer: bool
    time: float
    ratio: float


class Fact(TypedDict):
    name: str
    value: float


class Verdict(TypedDict):
    target: str
    outcome: str
    margin: float
    measured: float | None


class Row(TypedDict):
    name: str
    size: int
    listed: bool
    timings: list[Timing]
    facts: list[Fact]
    verdicts: list[Verdict]


class Table(TypedDict):
    key: str
    title: str
    unit: str
    rows: list[Row]


class Run(TypedDict):
    cpu: str
    compiler: str
    missing: str
    backend: str
    arguments: str
    tables: list[Table]


def figure(value: float) -> str:
    """Three significant digits, and never an exponent."""
    decimals = 2 - math.floor(math.log10(abs(value))) if value else 0
    return f"{value:,.{max(decimals, 0)}f}"
