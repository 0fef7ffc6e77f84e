"""The checks that start from a build tree's compile_commands.json."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass
class Command:
    directory: Path
    file: Path
    arguments: list[str]

    def output(self) -> str:
        return self.arguments[self.arguments.index("-o") + 1]

    def sources(self) -> list[Path]:
        """The file, or those that it joins if CMake wrote it for a unity build."""
        if self.file.parent.name != "Unity":
            return [self.file.resolve()]
        joined = re.findall(r'^#include "(.*)"', self.file.read_text(), re.MULTILINE)
        return [Path(ROOT, name).resolve() for name in joined]

    def for_file(self, file: Path) -> "Command":
        arguments = [str(file) if word == str(self.file) else word for word in self.arguments]
        return replace(self, file=file, arguments=arguments)


def read_commands(build: Path) -> list[Command]:
    entries = json.loads((build / "compile_commands.json").read_text())
    return [Command(Path(e["directory"]), Path(e["file"]), shlex.split(e["command"])) for e in entries]


def require(files: list[Path], present: set[Path], complaint: str) -> None:
    if not files:
        sys.exit("No files were given")
    if missing := [str(file) for file in files if file.resolve() not in present]:
        sys.exit(f"{complaint}: {' '.join(missing)}")


def check_listed(commands: list[Command], files: list[Path]) -> None:
    """Each file has an entry of its own, which editors and clang-tidy need."""
    require(files, {command.file.resolve() for command in commands}, "Not in compile_commands.json")
    print(f"All {len(files)} files are in compile_commands.json")


def check_compiled(commands: list[Command], files: list[Path]) -> None:
    """Each file is compiled, alone or joined with others."""
    compiled = {source for command in commands for source in command.sources()}
    require(files, compiled, "Not compiled, for lack of a line in a CMakeLists.txt or of a package")


def check_unique_names(commands: list[Command]) -> None:
    """Xcode names an object by its file's base name, so CMake cannot link two that share one in a target."""
    files_of_name: dict[tuple[str, str], set[Path]] = defaultdict(set)
    for command in commands:
        target = command.output().partition(".dir/")[0]
        for source in command.sources():
            files_of_name[target, source.stem.lower()].add(source)
    clashes = {" ".join(sorted(map(str, files))) for files in files_of_name.values() if len(files) > 1}
    if clashes:
        sys.exit("\n".join([*sorted(clashes), "These files of one target share a base name"]))


def check_no_weak_code(commands: list[Command]) -> None:
    """The linker keeps one copy of a weak function. If that one was built for AVX, older CPUs crash.

    Only an unoptimised build shows them all. Two kinds are safe: Clang's terminate stub, which does no
    arithmetic, and those in a renamed xsimd namespace that only files with the same flags use.
    """
    flags_of_namespace: dict[str, set[frozenset[str]]] = defaultdict(set)
    flagged: list[tuple[Command, str]] = []
    for command in commands:
        renamed = [word.removeprefix("-Dxsimd=") for word in command.arguments if word.startswith("-Dxsimd=")]
        namespace = renamed[-1] if renamed else ""
        flags = frozenset(word for word in command.arguments if word.startswith("-m"))
        flags_of_namespace[namespace].add(flags)
        if any(flag.startswith("-mavx") for flag in flags):
            flagged.append((command, namespace))
    if not flagged:
        sys.exit("No file is built for AVX")

    shared = []
    for command, namespace in flagged:
        safe = ["__clang_call_terminate"]
        if namespace and len(flags_of_namespace[namespace]) == 1:
            safe.append(f"{namespace}::")
        nm = ["nm", "--demangle", "--defined-only", "--print-file-name", command.output()]
        symbols = subprocess.check_output(nm, cwd=command.directory, text=True).splitlines()
        shared += [line for line in symbols if " W " in line and not any(name in line for name in safe)]
    if shared:
        sys.exit("\n".join([*shared, "Files built for AVX define these weak functions, which others may share"]))
    print(f"No shared weak functions in {len(flagged)} files built for AVX")


def choose_for_tidy(commands: list[Command], files: list[Path]) -> list[Command]:
    """A file that is built for every instruction set is linted as scalar and AVX2 code only."""
    if files:
        check_compiled(commands, files)
        wanted = {file.resolve() for file in files}
        commands = [c.for_file(source) for c in commands for source in c.sources() if source in wanted]
    builds: dict[Path, list[Command]] = defaultdict(list)
    for command in commands:
        if command.file.suffix in (".c", ".cpp", ".cxx"):
            builds[command.file].append(command)
    chosen = []
    for same_file in builds.values():
        chosen += [c for c in same_file if re.search(r"(scalar|avx2)\w*\.dir/", c.output())] or same_file[:1]
    return chosen


def passes_tidy(command: Command) -> bool:
    # Given the whole database, clang-tidy would run every command that the file has.
    with tempfile.TemporaryDirectory() as folder:
        entry = {
            "directory": str(command.directory),
            "file": str(command.file),
            "arguments": command.arguments,
        }
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        tidy = ["clang-tidy", "-p", folder, "--quiet", str(command.file)]
        result = subprocess.run(tidy, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(f"{command.output()}:\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def check_tidy(commands: list[Command], files: list[Path]) -> None:
    chosen = choose_for_tidy(commands, files)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(passes_tidy, chosen)).count(False)
    if failures:
        sys.exit(f"clang-tidy failed on {failures} of {len(chosen)} units")
    print(f"clang-tidy passed on {len(chosen)} units")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["listed", "compiled", "no-weak-code", "unique-names", "tidy"])
    parser.add_argument("build", type=Path, help="the build tree")
    parser.add_argument("files", type=Path, nargs="*", help="without any, `tidy` takes them all")
    arguments = parser.parse_args()

    commands = read_commands(arguments.build)
    if arguments.check == "no-weak-code":
        check_no_weak_code(commands)
    elif arguments.check == "unique-names":
        check_unique_names(commands)
    else:
        checks = {"listed": check_listed, "compiled": check_compiled, "tidy": check_tidy}
        checks[arguments.check](commands, arguments.files)


if __name__ == "__main__":
    main()
