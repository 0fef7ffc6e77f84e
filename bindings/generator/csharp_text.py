"""How C# is written: the pieces' templates, layout, XML documentation and equality."""

import html
import re
import textwrap

from .table import in_dimension, pascal

WIDTH = 120
RESERVED_WORDS = {"out": "output", "object": "item"}


def expand(piece: str) -> str:
    """Repeats each `// for 2 3` ... `// end` block, and in it each `[[separator|text]]` for every axis.

    A line `// equality TYPE MEMBER...` becomes that type's equality, and `// implicit TYPE from A, B => VALUE` a
    conversion from each of A and B.
    """

    def once(block: str, dimension: str) -> str:
        axes = "xyzw"[: int(dimension)]
        return re.sub(
            r"\[\[(.*?)\|(.*?)\]\](?!\])",
            lambda m: m[1].join(m[2].replace("@x", a).replace("@X", a.upper()) for a in axes),
            in_dimension(block, dimension),
        )

    piece = re.sub(
        r"^ *// for((?: \d)+)\n(.*?)^ *// end\n",
        lambda m: "\n".join(once(m[2], dimension) for dimension in m[1].split()),
        piece,
        flags=re.MULTILINE | re.DOTALL,
    )
    piece = re.sub(r"((?: *///.*\n)*)( *)// implicit (\S+) from (.+) => (.+)\n", conversions, piece)
    # mcs gives a comment to the first field of a list alone.
    piece = re.sub(
        r"((?: *///.*\n)+ *public (?:readonly )?\S+ )(\w+(?:, \w+)+);\n",
        lambda m: "".join(f"{m[1]}{field};\n" for field in m[2].split(", ")),
        piece,
    )
    return re.sub(r"( *)// equality (\w+) (.+)\n", lambda m: textwrap.indent(equality(m[2], m[3].split()), m[1]), piece)


def conversions(line: re.Match[str]) -> str:
    doc, indent, target, sources, value = line.groups()
    doc = doc or f"{indent}/// <summary>An implicit conversion.</summary>\n"
    return "".join(
        f"{doc}{indent}public static implicit operator {target}({source} value) => {value};\n"
        for source in sources.split(", ")
    )


def wrap(line: str) -> str:
    """Breaks a long line of code after a comma or an operator, outside its strings."""
    indent = len(line) - len(line.lstrip())
    breaks = [m.end() for m in re.finditer(r"(,|&&|=>| \+) ", line[:WIDTH]) if line.count('"', 0, m.end()) % 2 == 0]
    if len(line) <= WIDTH or line.lstrip().startswith("//") or not breaks:
        return line
    return f"{line[: breaks[-1] - 1]}\n{wrap(' ' * (indent + 4) + line[breaks[-1] :])}"


def block(head: str, body: str) -> str:
    return f"{head}\n{{\n{textwrap.indent(body.rstrip(), '    ')}\n}}\n"


def paragraphs(parts: list[str]) -> str:
    return "\n".join(part for part in parts if part)


def camel(name: str) -> str:
    return RESERVED_WORDS.get(name, name[0] + pascal(name)[1:])


def xml(doc: str, tag: str = "summary", parameters: tuple[str, ...] = ()) -> str:
    """A contract has C++'s names: parameters become camelCase, and members and compound names PascalCase."""

    def rename(word: re.Match[str]) -> str:
        if word[0] in parameters:
            return camel(word[0])
        if word[0].startswith("sl_"):
            return word[0]
        return pascal(word[0]) if "_" in word[0] or word[0] in ("overlap", "unlimited") else word[0]

    def code(quoted: re.Match[str]) -> str:
        text = re.sub(r"::(\w+)", lambda member: "." + pascal(member[1]), quoted[1].removesuffix("()"))
        return "<c>" + re.sub(r"\w+", rename, text) + "</c>"

    if not doc:
        return ""
    text = re.sub(r"`(.*?)`", code, html.escape(doc, quote=False))
    first, *others = (paragraph.strip() for paragraph in text.splitlines())
    text = "\n".join([first, *(f"<para>{paragraph}</para>" for paragraph in others)])
    parts = f"<{tag}>{text}</{tag}>".splitlines()
    lines = [line for part in parts for line in textwrap.wrap(part, WIDTH - 12, break_on_hyphens=False)]
    return "".join(f"/// {line}\n" for line in lines)


def equality(name: str, members: list[str]) -> str:
    """The members that IEquatable asks for, and the text that a C# record would have."""

    def each(separator: str, text: str) -> str:
        return separator.join(text.replace("@", member) for member in members)

    mixed = each("", "hash = unchecked(hash * 31 + @.GetHashCode());\n")
    shown = each(' + ", ', '@ = " + @')
    return (
        xml("Whether every member is equal. As for a float, a NaN equals a NaN here, but not under ==.")
        + f"public bool Equals({name} other) => {each(' && ', '@.Equals(other.@)')};\n"
        + f"/// <inheritdoc/>\npublic override bool Equals(object obj) => obj is {name} && Equals(({name})obj);\n"
        + xml("Whether every member is equal.")
        + f"public static bool operator ==({name} a, {name} b) => {each(' && ', 'a.@ == b.@')};\n"
        + xml("Whether any member differs.")
        + f"public static bool operator !=({name} a, {name} b) => !(a == b);\n"
        + f'/// <inheritdoc/>\npublic override string ToString() => "{name} {{ {shown} + " }}";\n'
        + block("/// <inheritdoc/>\npublic override int GetHashCode()", f"int hash = 0;\n{mixed}return hash;")
    )
