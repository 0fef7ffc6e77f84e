#!/usr/bin/env python3
"""Estimates the port bound of the library's inner loops with llvm-mca.

The loops are found by running them. trace.cpp calls each kernel at two sizes, and the instructions that only
the larger call executes are the steady state, however it was inlined or unrolled. The bound is the load on
the busiest execution port, or on the front end if that is greater.
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
CROSS_COMPILER = "aarch64-linux-gnu-g++"
NEON_MODELS = ("neoverse-n1", "neoverse-v2")
# Recent LLVM gives Ice Lake servers the one 512-bit float port of the laptop core; they have Skylake's two.
BETTER_MODELS = {("icelake-server", "avx512"): "skylake-avx512"}
STACK_ACCESS = re.compile(r"\(%rsp|-0x[0-9a-f]+\(%rbp\)|\[(sp|x29)\b|^(push|pop)q?\s")


class Loop(NamedTuple):
    kernel: str
    backend: str
    elements: int
    instructions: list[str]
    overhead: int  # Instructions of a call that do not grow with its size.


class Estimate(NamedTuple):
    """A line of the output. Everything but `overhead` is per element."""

    kernel: str
    backend: str
    cycles: float
    model: str
    instructions: float
    stack_accesses: float
    overhead: int


def run(*command: str | Path, stdin: str | None = None, env: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(command, input=stdin, env=env, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed")
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout


def find_mca(name: str | None) -> Path:
    """Prefers the one that ./dev bench installed, since old ones lack the Neoverse models."""
    found = shutil.which(name) if name else shutil.which(ROOT / "build/deps/bin/llvm-mca") or shutil.which("llvm-mca")
    if found is None:
        sys.exit(f"{name or 'llvm-mca'} is not installed")
    return Path(found).resolve()


def disassemble(mca: Path, program: Path) -> tuple[dict[int, str], int]:
    """Each instruction by address, in a form that assembles again, and the address of trace_mark."""
    objdump = mca.with_name(mca.name.replace("mca", "objdump"))
    listing = run(objdump, "--disassemble", "--no-show-raw-insn", program)
    code = {
        int(address, 16): re.sub(r"0x[0-9a-f]+ <.*", "elsewhere", re.sub(r"\s+(# |//).*", "", text))
        for address, text in re.findall(r"^ *([0-9a-f]+):\s+(.*)$", listing, re.MULTILINE)
    }
    [mark] = re.findall(r"^([0-9a-f]+) <trace_mark>:$", listing, re.MULTILINE)
    return code, int(mark, 16)


def find_loops(mca: Path, program: Path, printed: str, addresses: Sequence[str]) -> list[Loop]:
    code, mark = disassemble(mca, program)
    stretches: list[list[int]] = [[]]
    for address in (int(text, 16) for text in addresses):
        if address == mark:
            stretches.append([])
        else:
            stretches[-1].append(address)
    traces = stretches[1::2]
    calls = re.findall(r"^call (\S+) (\S+) (\d+)$", printed, re.MULTILINE)
    if not calls or len(traces) != len(calls):
        sys.exit(f"{program} made {len(calls)} calls, but {len(traces)} were traced")

    loops = []
    for i in range(0, len(calls), 2):
        (kernel, backend, fewer), (_, _, more) = calls[i : i + 2]
        shared = Counter(traces[i])
        extra = []
        for address in traces[i + 1]:
            shared[address] -= 1
            if shared[address] < 0:
                extra.append(code[address])
        elements = int(more) - int(fewer)
        overhead = len(traces[i]) - len(extra) * int(fewer) // elements
        loops.append(Loop(kernel, backend, elements, extra, overhead))
    return loops


def estimate(mca: Path, loop: Loop, triple: str, model: str) -> Estimate:
    iterations = 4
    options = [f"-mtriple={triple}", f"-mcpu={model}", f"-iterations={iterations}", "-instruction-info=false"]
    report = run(mca, *options, stdin="elsewhere:\n" + "\n".join(loop.instructions))
    [pressures] = re.findall(r"Resource pressure per iteration:\n.*\n(.*)", report)
    [least] = re.findall(r"Block RThroughput: *([\d.]+)", report)
    cycles = max(float(value) for value in [least, *re.findall(r"\d+\.\d\d", pressures)])
    stack = sum(1 for text in loop.instructions if STACK_ACCESS.search(text))
    count = loop.elements
    return Estimate(
        loop.kernel, loop.backend, cycles / count, model, len(loop.instructions) / count, stack / count, loop.overhead
    )


def native_estimates(mca: Path, program: Path) -> list[Estimate]:
    printed = run(program)
    loops = find_loops(mca, program, printed, re.findall(r"^at (\w+)$", printed, re.MULTILINE))
    [model] = re.findall(r"Host CPU: (\S+)", run(mca, "--version"))

    def estimate_on_host(loop: Loop) -> Estimate:
        return estimate(mca, loop, "x86_64", BETTER_MODELS.get((model, loop.backend), model))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(estimate_on_host, loops))


def build_for_neon(build: Path) -> Path:
    settings = {
        "CMAKE_TOOLCHAIN_FILE": str(ROOT / "cmake/toolchains/aarch64.cmake"),
        "CMAKE_BUILD_TYPE": "Release",
        "SIGHTLANE_BUILD_TESTS": "OFF",
        "SIGHTLANE_BUILD_EXAMPLES": "OFF",
    }
    run("cmake", "-S", ROOT, "-B", build, *(f"-D{name}={value}" for name, value in settings.items()))
    run("cmake", "--build", build, "--target", "sightlane", "--parallel", str(os.cpu_count()))
    program = build / "sightlane_trace"
    bench = ROOT / "bench"
    sources = [bench / "tools/trace.cpp", bench / "kernel_data.cpp", build / "libsightlane.a"]
    run(CROSS_COMPILER, "-std=c++20", "-O1", "-static", f"-I{bench}", f"-I{ROOT / 'include'}", *sources, "-o", program)
    return program


def neon_estimates(mca: Path) -> list[Estimate]:
    program = build_for_neon(ROOT / "build/ports-neon")
    one_at_a_time = {**os.environ, "QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}  # Before and after 8.1.
    with tempfile.NamedTemporaryFile("r") as log:
        printed = run("qemu-aarch64", "-d", "exec,nochain", "-D", log.name, program, env=one_at_a_time)
        addresses = re.findall(r"^Trace [^\[]*\[\w+/(\w+)/", log.read(), re.MULTILINE)
    loops = find_loops(mca, program, printed, addresses)
    return [estimate(mca, loop, "aarch64", model) for model in NEON_MODELS for loop in loops]


def read_estimates(path: Path) -> list[Estimate]:
    lines = (line.split("\t") for line in path.read_text().splitlines())
    return [Estimate(k, b, float(c), m, float(i), float(s), int(o)) for k, b, c, m, i, s, o in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--trace", type=Path, help="this machine's back ends, through this build of sightlane_trace")
    source.add_argument("--neon", action="store_true", help=f"NEON, through {CROSS_COMPILER} and qemu-aarch64")
    parser.add_argument("--mca", help="the llvm-mca to use, with llvm-objdump beside it")
    parser.add_argument("--output", type=Path, help="write tab-separated lines here instead of printing a table")
    options = parser.parse_args()

    mca = find_mca(options.mca)
    estimates = neon_estimates(mca) if options.neon else native_estimates(mca, options.trace.resolve())
    if options.output:
        options.output.write_text("".join("\t".join(map(str, line)) + "\n" for line in estimates))
        return
    print(f"{'Estimates, per element':44}  cycles  instructions  on the stack  more instructions a call")
    for e in estimates:
        print(
            f"{e.kernel:21}{e.backend:8}{e.model:15}{e.cycles:8.3f}{e.instructions:14.2f}"
            f"{e.stack_accesses:14.2f}{e.overhead:26}"
        )


if __name__ == "__main__":
    main()
