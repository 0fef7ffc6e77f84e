"""A contract as a doc comment, in JavaScript's words."""

from __future__ import annotations

import re
import textwrap

# What only C and C++ can say, and what stands for it.
REWORDINGS = {
    r"Whether the observer sees or remembers the target\. If so.*": "What the observer knows of a target that it "
    "sees or remembers.",
    r"Writes as many of an observer's contacts as fit, and returns how many:": "An observer's contacts:",
    r" ?The calls that are const in C\+\+ may be made from many threads at once\.": "",
    r" ?(The|Its) executor [^.]*\.": "",
    r", and for each further task of an executor [^.]*|, and on which threads to find them": "",
    r"a null array(,| or) ": "",
    r": in C, start from `sl_query_defaults`": "",
    r", as a static string": "",
    r"`unlimited`": "`Infinity`",
}


def comment(doc: str) -> str:
    for pattern, words in REWORDINGS.items():
        doc = re.sub(pattern, words, doc)

    def in_javascript(code: re.Match[str]) -> str:
        return re.sub(r"(?<=[a-z])_([a-z])", lambda letter: letter[1].upper(), code[0].replace("::", "."))

    paragraphs = re.sub(r"`.*?`", in_javascript, doc).replace("*/", "* /").splitlines()
    lines: list[str] = []
    for paragraph in paragraphs:
        is_item = paragraph.startswith(" ")
        lines += [""] * (bool(lines) and not is_item)
        lines += textwrap.wrap(paragraph.strip(), 112, subsequent_indent="  " * is_item, break_on_hyphens=False)
    if len(lines) == 1 and len(lines[0]) <= 108:
        return f"/** {lines[0]} */\n"
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"
