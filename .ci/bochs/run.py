"""Runs a program on an emulated Skylake-X, so that any x86-64 machine can check AVX-512 code.

The program is linked with `-static -no-pie`. It has no arguments, environment, files, threads, clock, signals
or guard pages, and about 450 MB of memory. This script succeeds only if the program exits with 0.
"""

import argparse
import os
import re
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SECTOR = 512
PAGE = 4096
DISK_SIZE = 64 * 16 * 63 * SECTOR

# The guest's memory, upwards: the stack, one page of arguments, the program, the heap, and what mmap hands out.
PROGRAM_START = 0x400000
STACK_TOP = PROGRAM_START - PAGE
HEAP_START = 32 << 20
HEAP_END = 256 << 20
MAP_END = 496 << 20  # The BIOS keeps tables at the end of the 512 MB.

ET_EXEC, EM_X86_64 = 2, 62
PT_LOAD, PT_INTERP = 1, 3
AT_NULL, AT_PHDR, AT_PHENT, AT_PHNUM, AT_PAGESZ, AT_RANDOM = 0, 3, 4, 5, 6, 25


@dataclass
class Program:
    entry: int
    memory: bytes  # From STACK_TOP on, in whole sectors.


def argument_page(header_offset: int, header_size: int, header_count: int) -> bytes:
    """What Linux leaves on a new stack: argc, argv, an empty environment and the auxiliary vector."""
    zeros = STACK_TOP + PAGE // 2  # They serve as the program's name and as its random bytes.
    auxiliary = {
        AT_PHDR: PROGRAM_START + header_offset,
        AT_PHENT: header_size,
        AT_PHNUM: header_count,
        AT_PAGESZ: PAGE,
        AT_RANDOM: zeros,
        AT_NULL: 0,
    }
    words = [1, zeros, 0, 0, *(word for pair in auxiliary.items() for word in pair)]
    return struct.pack(f"<{len(words)}Q", *words).ljust(PAGE, b"\0")


def load(path: Path) -> Program:
    elf = path.read_bytes()
    wrong_kind = f"{path} is not an x86-64 program linked with -static -no-pie"
    if elf[:4] != b"\x7fELF" or elf[16:20] != struct.pack("<HH", ET_EXEC, EM_X86_64):
        sys.exit(wrong_kind)
    entry, header_offset = struct.unpack_from("<QQ", elf, 24)
    header_size, header_count = struct.unpack_from("<HH", elf, 54)

    memory = bytearray(argument_page(header_offset, header_size, header_count))
    for index in range(header_count):
        header = struct.unpack_from("<IIQQQQQ", elf, header_offset + index * header_size)
        kind, _, offset, address, _, file_size, memory_size = header
        if kind == PT_INTERP:
            sys.exit(wrong_kind)
        if kind != PT_LOAD:
            continue
        if address < PROGRAM_START or address + memory_size > HEAP_START:
            sys.exit(f"{path} does not fit between {PROGRAM_START:#x} and {HEAP_START:#x}")
        start = address - STACK_TOP
        memory = memory.ljust(start + memory_size, b"\0")
        memory[start : start + file_size] = elf[offset : offset + file_size]
    return Program(entry, bytes(memory) + bytes(-len(memory) % SECTOR))


def write_disk(program: Program, folder: Path) -> None:
    symbols = {
        "STACK_TOP": STACK_TOP,
        "PROGRAM_SECTORS": len(program.memory) // SECTOR,
        "ENTRY": program.entry,
        "HEAP_START": HEAP_START,
        "HEAP_END": HEAP_END,
        "MAP_END": MAP_END,
    }
    definitions = [f"--defsym={name}={value}" for name, value in symbols.items()]
    subprocess.run(["as", *definitions, str(HERE / "boot.s"), "-o", "boot.o"], cwd=folder, check=True)
    link = ["ld", "-Ttext=0x7c00", "--entry=0x7c00", "--oformat=binary", "boot.o", "-o", "disk.img"]
    subprocess.run(link, cwd=folder, check=True)
    with (folder / "disk.img").open("ab") as disk:
        disk.write(program.memory)
        disk.truncate(DISK_SIZE)


def emulate(folder: Path, seconds: int) -> str:
    """Boots the folder's disk, and returns what the guest printed."""
    # Debian's Bochs starts in its debugger.
    (folder / "commands").write_text("continue\nquit\n")
    bochs = ["bochs-bin", "-q", "-f", str(HERE / "bochsrc"), "-rc", "commands"]
    result = subprocess.run(
        ["timeout", "--signal=KILL", str(seconds), *bochs],
        cwd=folder,
        env={**os.environ, "TERM": "xterm"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    prompt = re.search(r"^\(0\) \[.*\n", result.stdout, re.MULTILINE)
    if not prompt:
        sys.exit(f"Bochs did not start:\n{result.stderr}")
    return result.stdout[prompt.end() :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--seconds", type=int, default=1200, help="the time limit (default: %(default)s)")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        write_disk(load(arguments.program), Path(folder))
        output, exited, status = emulate(Path(folder), arguments.seconds).partition("GUEST_EXIT=")
    print(output, end="", flush=True)
    if not exited:
        sys.exit(f"The program crashed, or did not end within {arguments.seconds} s")
    if not status.startswith("0"):
        sys.exit("The program failed")


if __name__ == "__main__":
    main()
