"""The declarations of the public C++ headers. It reads them line by line, so they must be formatted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass
class Declaration:
    kind: str  # "topic", "type", "enumerator", "member", "constant" or "call".
    scope: str  # The type that holds it, if any. `Observers<2>` is Observers2.
    name: str
    doc: str  # A line for each paragraph, and for each item of a list.
    code: str = ""
    value: str = ""  # Of a member or a constant.


def unwrap(comment: list[str]) -> str:
    """Takes the lines without their slashes. Those of a list are indented, and stay so."""
    text, in_list = "", False
    for line in comment:
        indented = line.startswith("  ")
        if re.match(r"  (-|\d\.) ", line):
            text += "\n " + line.strip()
        elif not line or (in_list and not indented):
            text += "\n" + line.strip()
        else:
            text += " " * (not text.endswith("\n")) + line.strip()
        in_list = indented
    return text.strip()


def read_declarations(stem: str, header: str) -> Iterator[Declaration]:
    """A call with no comment shares that of the call directly above. The comment at the top is the topic's."""
    top = re.match(r"(//.*\n)*", header)
    yield Declaration("topic", "", stem, unwrap(re.findall(r"//(.*)", top[0] if top else "")))

    namespace = "fast::" * ("namespace sightlane::fast" in header)
    header = re.sub(r"(?s)\nnamespace detail \{.*?\n\} // namespace detail|\nprivate:.*?(?=\n\};)", "", header)
    header = re.sub(r"\[\[\w+\]\] |(?m:^template <.*\n)", "", re.sub(r",\n {6,}", ", ", header))
    header = re.sub(r"(?m)^(enum .*\{) (.*) \};", lambda m: f"{m[1]}\n    {m[2]}\n}};", header)
    scope, is_enum, comment, shared = "", False, [], ""
    for line in header.splitlines():
        if line.lstrip().startswith("///"):
            comment.append(line.lstrip()[3:])
            continue
        code, _, remark = (part.strip() for part in line.partition("///<"))
        doc, comment = unwrap(comment) or remark, []
        if not code:
            shared = ""
        elif line.startswith("};"):
            scope, is_enum = "", False
        elif head := re.match(r"(enum )?(?:struct|class) (\w+)(?:<(\d)>)?", line):
            yield Declaration("type", "", head[2] + (head[3] or ""), doc)
            if code.endswith("{"):
                scope, is_enum = head[2] + (head[3] or ""), bool(head[1])
        elif is_enum:
            yield from (Declaration("enumerator", scope, name, doc) for name in re.findall(r"\w+", code))
        elif not re.match(r"    \w" if scope else r"\w", line) or re.match(r"(using|friend|extern) ", code):
            continue
        elif call := re.match(r"[^=(]*?(operator \w+|\w+)(?:<D>)?\(", code):
            shared = doc or shared
            yield Declaration("call", scope, namespace + call[1], shared, code)
        elif variable := re.search(r"(\w+)(?:\)\(.*\))?(?: = ([^;]*))?;", code):
            kind = "constant" if "constexpr" in code else "member"
            yield Declaration(kind, scope, variable[1], doc, code, variable[2] or "")
