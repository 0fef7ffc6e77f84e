"""The chart of frame time against agent count."""

from __future__ import annotations

import math
from html import escape
from typing import NamedTuple

from results import Row, figure

WIDTH, HEIGHT = 820, 480
LEFT, RIGHT, TOP, BOTTOM = 72, 590, 68, 424
FRAME_MILLISECONDS = 1000 / 60
INK, FAINT_INK, RULE = "#1f2328", "#59636e", "#e4e7eb"


class Series(NamedTuple):
    label: str
    colour: str
    width: float
    points: list[tuple[int, float]]


def series_of(rows: list[Row], backend: str) -> list[Series]:
    styles = [
        ("brute", "in_cone on every pair", "#767676", 1.75),
        ("nanoflann", "nanoflann", "#c4510a", 1.75),
        ("grid", "Scalar grid", "#9a4f96", 1.75),
        ("two_threads", "Two threads", "#00876c", 1.75),
        (backend, "Sightlane", "#0b62c4", 3.0),
    ]
    every = [
        Series(label, colour, width, [(r["size"], t["time"]) for r in rows for t in r["timings"] if t["contender"] == name])
        for name, label, colour, width in styles
    ]
    return [series for series in every if series.points]


def text(x: float, y: float, words: str, colour: str = FAINT_INK, anchor: str = "start", extra: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" fill="{colour}" text-anchor="{anchor}"{extra}>{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, style: str = f'stroke="{RULE}"') -> str:
    return f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}" {style}/>'


def duration(power_of_ten_milliseconds: int) -> str:
    thousands = min(max(power_of_ten_milliseconds // 3, -2), 1)
    unit = ("ns", "µs", "ms", "s")[thousands + 2]
    return f"{10 ** (power_of_ten_milliseconds - 3 * thousands)} {unit}"


class Axes:
    """Logarithmic, and out to whole powers of ten."""

    def __init__(self, points: list[tuple[int, float]]) -> None:
        def powers(values: list[float]) -> range:
            return range(math.floor(math.log10(min(values))), math.ceil(math.log10(max(values))) + 1)

        self.across = powers([size for size, _ in points])
        self.up = powers([FRAME_MILLISECONDS, *(time for _, time in points)])

    def x(self, agents: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(agents) - self.across[0]) / (len(self.across) - 1)

    def y(self, milliseconds: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (math.log10(milliseconds) - self.up[0]) / (len(self.up) - 1)

    def draw(self) -> list[str]:
        parts = [text((LEFT + RIGHT) / 2, BOTTOM + 42, "Agents, each looking at all the others", anchor="middle")]
        for power in self.across:
            x = self.x(10**power)
            parts += [line(x, TOP, x, BOTTOM), text(x, BOTTOM + 20, f"{10**power:,}", anchor="middle")]
        for power in self.up:
            y = self.y(10**power)
            parts += [line(LEFT, y, RIGHT, y), text(LEFT - 8, y + 4, duration(power), anchor="end")]
        y = self.y(FRAME_MILLISECONDS)
        parts.append(line(LEFT, y, RIGHT, y, f'stroke="{FAINT_INK}" stroke-dasharray="4 4"'))
        return [*parts, text(LEFT + 6, y - 6, "A whole frame at 60 Hz")]


def draw_series(every: list[Series], axes: Axes) -> list[str]:
    parts = []
    for series in every:
        places = [(axes.x(size), axes.y(time)) for size, time in series.points]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in places)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{series.colour}" stroke-width="{series.width}"/>')
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{series.width + 1}" fill="{series.colour}"/>' for x, y in places]

    # A line that reaches the right edge is named there, below the name above it; a shorter one at its end.
    next_free_y = 0.0
    for series in sorted(every, key=lambda s: -s.points[-1][1]):
        size, time = series.points[-1]
        if axes.x(size) < RIGHT - 1:
            parts.append(text(axes.x(size) - 4, axes.y(time) - 16, series.label, series.colour, "end"))
            continue
        y = max(axes.y(time) + 4, next_free_y)
        next_free_y = y + 16
        parts.append(text(RIGHT + 12, y, f"{series.label}: {figure(time)} ms", series.colour, extra=' font-weight="bold"'))
    return parts


def frame_time_chart(rows: list[Row], backend: str, cpu: str) -> str:
    every = series_of(rows, backend)
    axes = Axes([point for series in every for point in series.points])
    title = "Time to find who sees whom"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" height="{HEIGHT}"'
        ' font-family="sans-serif" font-size="13" role="img">',
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        text(16, 26, title, INK, extra=' font-size="17" font-weight="bold"'),
        text(16, 46, f"Uniform scene, {backend}, one thread unless named. {cpu}", extra=' font-size="12"'),
        *axes.draw(),
        *draw_series(every, axes),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"
