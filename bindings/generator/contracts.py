"""Holds the table to the C++ headers: each row gets its contract from them, and each declaration needs a row."""

from __future__ import annotations

import re
from collections import Counter

from .cpp import Declaration
from .table import (
    ByHand,
    Call,
    Constant,
    Conversion,
    Enum,
    Item,
    Maker,
    Object,
    Record,
    Struct,
    TableError,
    Topic,
    Variable,
    snake,
)

# The constants that C and C# have. Any other is given by its value.
CONSTANTS = ("all_layers", "max_answer_delay", "max_occluders", "no_index", "unlimited")
# What only C++ can say, and what stands for it.
REWORDINGS = {
    r"It is moved but not copied\. |, and moved but not copied| or assigned to": "",
    r"The const members may be called": "The calls that are const in C++ may be made",
    r"the default `Cone`": "the cone that sees nothing",
    r"what is said below": "the stated bound",
    r"\bevery span\b": "every view",
    r"\ba span lasts": "a view lasts",
    r" ?As in 2D\.|\*\*": "",
}
# Types that C does without, or has in a form of its own with tests of its own.
OWN_FORM = (
    r"\w*(View|Span|In|Buffer|Access|Arrays|Iterator)|Owner|Self|Cone|Occluders|Vec\d|Columns|Rays?(Block)?::size"
)
# The overloads that have no row: two calls are written by hand, and C takes null for the options of in_cone.
WITHOUT_ROW = Counter(for_each_range=2, set_backend=1, in_cone=2)


def value_of(code: str) -> str:
    """A C++ value in the words of a contract."""
    if code == "Vec3{0.0F, 1.0F, 0.0F}":
        return "+y"
    if vector := re.fullmatch(r"(?:Vec\d|Quat)\{(.+)\}", code):
        return f"({', '.join(value_of(number) for number in vector[1].split(', '))})"
    if code == "0xffffffffU":
        return "2^32 - 1"
    if power := re.fullmatch(r".*\{1\} << (\d+)", code):
        return f"2^{power[1]}"
    if number := re.fullmatch(r"(\d[\d.e]*)F?", code):
        return number[1].removesuffix(".0")
    return f"`{code.rpartition('::')[2]}`"


class Contracts:
    def __init__(self, declarations: list[Declaration]) -> None:
        self.declarations = declarations

    def find(self, kind: str, scope: str, name: str) -> list[Declaration]:
        """A type of 2 or 3 dimensions may be a template. In 3D the header says only what it adds to 2D."""

        def forms(text: str) -> tuple[str, ...]:
            return (text[:-1], text[:-1] + "2", text) if text.endswith(("2", "3")) else (text,)

        names = forms(name) if kind == "type" else (name, name.rstrip("23"))
        found = [d for d in self.declarations if d.kind == kind and d.scope in forms(scope) and d.name in names]
        if not found:
            raise TableError(f"no C++ header declares the {kind} {scope}{'::' * bool(scope)}{name}")
        return found

    def write(self, row: Item | Maker | Variable, found: list[Declaration]) -> None:
        """A row's own words replace the header's, or hold `...` where those go."""
        doc = " ".join(d.doc for d in found)
        for constant in (d for d in self.declarations if d.kind == "constant" and d.name not in CONSTANTS):
            if constant.scope in ("", found[0].scope):
                doc = doc.replace(f"`{constant.name}`", value_of(constant.value))
        for pattern, words in REWORDINGS.items():
            doc = re.sub(pattern, words, doc)
        row.doc = (row.doc or "...").replace("...", doc.strip()).strip()
        if not row.doc or re.search(r"std::|\.hpp", row.doc):
            raise TableError(f"{found[0].scope} {found[0].name} needs a contract that reads well in C: '{row.doc}'")

    def fill_call(self, call: Call, scope: str) -> None:
        """Of several overloads, it takes the first that has the most of the row's types.

        A call with no comment has that of the type that it returns.
        """
        overloads = self.find("call", scope, call.cpp_name)
        best = max(overloads, key=lambda d: sum(p.type in d.code for p in call.parameters))
        is_described = best.doc or call.doc or call.result == "Status"
        self.write(call, [best] if is_described else self.find("type", "", call.result))

    def fill_member(self, member: Variable, owner: Struct | Record) -> None:
        found = self.find("member", owner.name, member.name)
        self.write(member, found)
        default = member.default = found[-1].value
        if isinstance(owner, Struct) and found[-1].code.startswith("std::optional"):
            member.doc += " Absent by default."
        elif "::unset(" in default:
            member.doc += " It starts unset."
        elif isinstance(owner, Struct) and not re.fullmatch(r"\w*\{\}|.*\(\)|0(\.0)?[FU]?|false", default):
            member.doc += f" The default is {value_of(default)}."

    def fill_constant(self, constant: Constant) -> None:
        scope, _, name = constant.cpp_name.rpartition("::")
        found = self.find("constant", scope, name)
        self.write(constant, found)
        power = re.fullmatch(r"2\^(\d+)", value_of(found[0].value))
        constant.value = str(1 << int(power[1])) if power else found[0].value

    def fill(self, item: Item, scope: str = "") -> None:
        if isinstance(item, Call):
            self.fill_call(item, scope)
        elif isinstance(item, Conversion):
            self.write(item, self.find("call", scope, f"operator {item.type}")[:1])
        elif isinstance(item, Constant):
            self.fill_constant(item)
        elif isinstance(item, Topic):
            self.write(item, self.find("topic", "", item.name))
        elif isinstance(item, ByHand):
            if not item.doc:
                raise TableError(f"'{item.prototype}' has no contract")
        else:
            self.write(item, self.find("type", "", item.name))
        if isinstance(item, Enum):
            for value in item.values:
                self.write(value, self.find("enumerator", item.name, value.name))
        elif isinstance(item, (Struct, Record)):
            for member in item.members:
                self.fill_member(member, item)
            for maker in item.makers if isinstance(item, Record) else ():
                self.write(maker, self.find("call", item.name, maker.name)[:1])
        elif isinstance(item, Object):
            for method in item.methods:
                self.fill(method, item.name)


def unbound(declarations: list[Declaration], items: list[Item], c_headers: str) -> list[str]:
    """The enumerators, members, methods and overloads of kernels that C lacks."""
    rows = Counter(item.cpp_name for item in items if isinstance(item, Call))
    kernels = Counter(d.name for d in declarations if not d.scope and d.code.startswith("Status "))
    missing = list(kernels - rows - WITHOUT_ROW)
    api = re.sub(r"//.*", "", c_headers)
    for d in declarations:
        name, prefix = f"{d.scope}::{d.name}", f"sl_{snake(d.scope)}"
        if d.scope in ("", d.name) or d.kind == "constant" or re.match(f"({OWN_FORM})(::|$)", name):
            continue
        twin = {
            "enumerator": f"{prefix}_{d.name}".upper() + r"\b",
            "member": rf"struct Sl{d.scope}[23]? \{{[^}}]*\b{d.name}[,;)]",
            "call": rf"{prefix}[23]?_{snake(d.name.replace('operator ', 'as'))}[23]?\(",
        }[d.kind]
        if not re.search(twin, api):
            missing.append(name)
    return missing
