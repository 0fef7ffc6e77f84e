"""Checks the links and the samples of every Markdown page.

A sample must be a run of whole lines, indentation aside, of a file that CI builds. A line that is just `// ...`
stands for any lines. A block marked `output` is from a .out file, which a test holds its program to.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[1]

# The other steps build all that these patterns match.
BUILT = {
    "cpp": ["examples/*.[ch]pp"],
    "c": ["examples/*.c"],
    "csharp": ["examples/*.cs", "tests/*.cs"],
    "cmake": ["tests/consumers/*/CMakeLists.txt"],
    "gdscript": ["bindings/godot/*.gd"],
    "js": ["bindings/js/examples/manual/*.js"],
    "ts": ["bindings/js/examples/*.ts"],
    "html": ["bindings/js/examples/*.html"],
    "output": ["*.out"],
}
NOT_CODE = ["sh", "text"]


def project_files(*patterns: str) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *patterns]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


@cache
def parsed(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def unindented(code: str) -> str:
    return "".join(f"\n{line.strip()}\n" for line in code.splitlines())


@cache
def built_code(language: str) -> list[str]:
    return [unindented(file.read_text(encoding="utf-8")) for file in project_files(*BUILT[language])]


def sample_fault(language: str, code: str) -> str | None:
    if language in NOT_CODE:
        return None
    if language not in BUILT:
        return f"mark this block as one of: {', '.join([*BUILT, *NOT_CODE])}"
    pattern = ".*".join(re.escape(part) for part in unindented(code).split("\n// ...\n"))
    if any(re.search(pattern, source, re.DOTALL) for source in built_code(language)):
        return None
    return f"this block is in no file of {' or '.join(BUILT[language])}"


def anchors(page: Path) -> list[str]:
    """As GitHub makes them from the headings."""
    tokens = parsed(page)
    titles = [tokens[i + 1].content for i, token in enumerate(tokens) if token.type == "heading_open"]
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def links(token: Token) -> list[str]:
    targets = [child.attrs.get("href") or child.attrs.get("src") for child in token.children or []]
    return [str(target) for target in targets if target and "://" not in str(target)]


def linked_file(page: Path, link: str) -> Path:
    name = link.partition("#")[0]
    return (page.parent / name).resolve() if name else page


def link_fault(page: Path, link: str) -> str | None:
    file, anchor = linked_file(page, link), link.partition("#")[2]
    if not file.exists():
        return f"{link} leads to no file"
    if anchor and (file.suffix != ".md" or anchor not in anchors(file)):
        return f"{link} leads to no heading"
    return None


def faults(pages: list[Path]) -> Iterator[str]:
    reached = set()
    for page in pages:
        line = 0
        for token in parsed(page):
            line = token.map[0] + 1 if token.map else line
            found = [link_fault(page, link) for link in links(token)]
            if token.type in ("fence", "code_block"):
                found.append(sample_fault(token.info, token.content))
            yield from (f"{page.relative_to(ROOT)}:{line}: {fault}" for fault in found if fault)
            reached |= {linked_file(page, link) for link in links(token)} - {page}
    yield from (
        f"{file.relative_to(ROOT)}: no page links to it" for file in project_files("docs") if file not in reached
    )


def main() -> None:
    pages = project_files("*.md")
    if found := list(faults(pages)):
        sys.exit("\n".join(found))
    print(f"The links and samples of {len(pages)} pages hold")


if __name__ == "__main__":
    main()
