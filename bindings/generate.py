#!/usr/bin/env python3
"""Writes the C API, Sightlane.cs and api.ts from table.txt, the C++ headers and the pieces. It needs clang-format."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from generator import c, csharp, js
from generator.contracts import Contracts, unbound
from generator.cpp import read_declarations
from generator.kinds import Kinds
from generator.table import TableError, parse

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
HEADERS = ROOT / "include/sightlane/c"
SOURCES = ROOT / "src/c_api"
PIECES = (
    "library failures values slices arrays masks strided inputs tasks walls tracking "
    "owners layouts pins callbacks native"
)
SPAN_PIECES = "spans span_arguments"


def formatted(path: Path, code: str) -> str:
    command = ["clang-format", f"--assume-filename={path}"]
    return subprocess.run(command, input=code, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def read_pieces(names: str) -> str:
    return "\n".join(read(HERE / f"pieces/{name}.cs.in") for name in names.split())


def generate() -> dict[Path, str]:
    headers = parse(read(HERE / "table.txt"))
    items = [item for header in headers for item in header.items]
    kinds = Kinds(headers)
    declarations = [
        d for path in sorted(HEADERS.parent.glob("*.hpp")) for d in read_declarations(path.stem, read(path))
    ]
    contracts = Contracts(declarations)
    for item in items:
        contracts.fill(item)

    files = {SOURCES / "records.hpp": c.records_header(items), SOURCES / "structs.hpp": c.structs_header(items)}
    for header in headers:
        files[HEADERS / f"{header.name}.h"] = c.public_header(header, kinds)
        files[SOURCES / f"{header.name}.cpp"] = c.definitions(header, kinds)
    files = {path: formatted(path, code) for path, code in files.items()}

    # The headers that are written by hand get their imports too.
    paths = sorted({*HEADERS.glob("*.h"), *(path for path in files if path.parent == HEADERS)})
    c_headers = "".join(files.get(path) or read(path) for path in paths)
    if missing := unbound(declarations, items, c_headers):
        raise TableError(f"these have no row: {', '.join(missing)}")
    preamble, pieces, spans = (read_pieces(names) for names in ("preamble", PIECES, SPAN_PIECES))
    files[HERE / "csharp/Sightlane.cs"] = csharp.binding(preamble, pieces, spans, items, c_headers, kinds)
    return files | {HERE / "js" / name: code for name, code in js.binding(items, kinds).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    check = parser.parse_args().check
    if not shutil.which("clang-format"):
        sys.exit("clang-format is not installed; ./dev format installs it")
    try:
        files = generate()
    except TableError as error:
        sys.exit(f"bindings/table.txt: {error}")

    stale = [path for path, code in files.items() if not path.exists() or read(path) != code]
    if check and stale:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale)
        sys.exit(f"Out of date: {names}. Run bindings/generate.py.")
    for path in stale:
        path.write_bytes(files[path].encode())
    print(f"{len(files)} generated files, {len(stale)} changed")


if __name__ == "__main__":
    main()
