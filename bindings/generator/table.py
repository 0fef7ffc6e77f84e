"""The rows of table.txt, with each `#` replaced by its dimensions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Union


class TableError(Exception):
    """A row that cannot be understood."""


@dataclass
class Variable:
    """A parameter or a member."""

    type: str
    name: str
    doc: str = ""
    is_output: bool = False
    has_default: bool = False
    copy: str = ""  # Of a strided array: what a call copies of each element, such as "3 float".
    default: str = ""  # Of a member: its initialiser in C++.
    is_appended: bool = False  # Of a struct's member: the struct once ended before it, and that size still works.


@dataclass
class Call:
    cpp_name: str
    c_name: str
    cs_name: str
    parameters: list[Variable]
    result: str
    is_const: bool
    renews: bool  # When it succeeds, the object's earlier results are no longer valid.
    keeps: bool  # When it succeeds, the object points at what its records point at, and no longer at anything else.
    doc: str


@dataclass
class Maker:
    """Gives a record whose members are its parameters of the same names. The rest are zero, or a copy's."""

    name: str
    doc: str
    parameters: list[Variable]
    enumerators: dict[str, str]  # What it sets besides, by member.
    copies: bool


@dataclass
class Constant:
    type: str
    name: str
    cpp_name: str
    doc: str
    value: str = ""  # A literal of both C and C#.


@dataclass
class Conversion:
    """An object as another type, to which it converts implicitly in C++."""

    type: str
    c_name: str
    doc: str


@dataclass
class ByHand:
    """A C prototype whose definition and C# wrapper are not generated."""

    prototype: str
    doc: str


@dataclass
class Topic:
    name: str
    doc: str


@dataclass
class Enum:
    name: str
    doc: str
    values: list[Variable]


@dataclass
class Struct:
    """Starts with its size in C, and has a defaults function."""

    name: str
    doc: str
    parameter: str
    members: list[Variable]


@dataclass
class Record:
    """Has one layout in C and C++, and in C# too unless it points at an object."""

    name: str
    doc: str
    has_view: bool
    members: list[Variable]
    makers: list[Maker]


@dataclass
class Object:
    name: str
    doc: str
    methods: list[Call | Conversion | ByHand]


Item = Union[Call, Conversion, ByHand, Topic, Constant, Enum, Struct, Record, Object]


@dataclass
class Header:
    name: str
    doc: str
    includes: list[str]
    items: list[Item] = field(default_factory=list)


@dataclass
class Row:
    text: str
    doc: str
    children: list[Row] = field(default_factory=list)


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def in_dimension(text: str, dimension: str) -> str:
    """A vector of one is a float, and a vector of four a quaternion."""
    text = text.replace("#", dimension)
    return text.replace("Vec1", "Float").replace("Vec4", "Quat").replace("Vector4", "Quaternion")


def read_rows(text: str) -> list[Row]:
    rows: list[Row] = []
    doc: list[str] = []
    for line in re.sub(r",\n +(?![ /])", ", ", text).splitlines():
        row = line.strip()
        if row.startswith("///"):
            doc.append(row[3:].strip())
        elif row and not row.startswith("//"):
            (rows[-1].children if line.startswith(" ") else rows).append(Row(row, " ".join(doc)))
            doc = []
    return rows


def split_dimensions(text: str) -> tuple[str, list[str]]:
    if listed := re.search(r" for((?: \d)+)", text):
        return text.replace(listed[0], ""), listed[1].split()
    return text, ["2", "3"] if "#" in text else [""]


def children_in(row: Row, dimension: str) -> Iterator[Row]:
    for child in row.children:
        text, dimensions = split_dimensions(child.text)
        if dimensions == [""] or dimension in dimensions:
            yield Row(in_dimension(text, dimension), child.doc)


def parse_variable(text: str, doc: str = "") -> Variable:
    match = re.fullmatch(r"(out |appended )?(\w+)(?:<(.+)>)? (\w+)( = \{\})?", text)
    if not match:
        raise TableError(f"'{text}' is not a type and a name")
    is_output, is_appended = match[1] == "out ", match[1] == "appended "
    return Variable(match[2], match[4], doc, is_output, bool(match[5]), match[3] or "", is_appended=is_appended)


def parse_record(name: str, doc: str, rows: Iterator[Row], *, has_view: bool) -> Record:
    record = Record(name, doc, has_view, [], [])
    for row in rows:
        if maker := re.fullmatch(r"(make|copy) (\w+)\((.+)\)(?: (\w+) (\w+))?", row.text):
            parameters = [parse_variable(text) for text in maker[3].split(", ")]
            enumerators = {maker[4]: maker[5]} if maker[4] else {}
            record.makers.append(Maker(maker[2], row.doc, parameters, enumerators, maker[1] == "copy"))
        else:
            record.members.append(parse_variable(row.text, row.doc))
    return record


def parse_call(row: Row, prefix: str, suffix: str) -> Call | Conversion | ByHand:
    if row.text.startswith("by_hand "):
        return ByHand(row.text.removeprefix("by_hand "), row.doc)
    if conversion := re.fullmatch(r"as (\w+)", row.text):
        return Conversion(conversion[1], f"{prefix}as_{snake(conversion[1])}", row.doc)
    match = re.fullmatch(r"([\w:]+)\((.*)\)( \w+)?(?: -> (\w+))?(?: c_name (\w+))?(?: cs_name (\w+))?", row.text)
    if not match or match[3] not in (None, " const", " renews", " keeps"):
        raise TableError(f"'{row.text}' is not a call")
    return Call(
        cpp_name=match[1],
        c_name=prefix + (match[5] or match[1].replace("::", "_")) + suffix,
        cs_name=match[6] or pascal(match[1].split("::")[-1]),
        parameters=[parse_variable(text) for text in match[2].split(", ") if text],
        result=match[4] or "Status",
        is_const=match[3] == " const",
        renews=match[3] == " renews",
        keeps=match[3] == " keeps",
        doc=row.doc,
    )


def parse_item(row: Row, text: str, dimension: str) -> Item:
    children = children_in(row, dimension)
    keyword, *words = text.split()
    if keyword == "topic" and len(words) == 1:
        return Topic(words[0], row.doc)
    if constant := re.fullmatch(r"constant (\w+) (\w+)(?: = ([\w:]+))?", text):
        return Constant(constant[1], constant[2], constant[3] or constant[2], row.doc)
    if keyword == "enum" and len(words) == 1:
        return Enum(words[0], row.doc, [Variable(words[0], c.text, c.doc) for c in children])
    if keyword == "struct" and len(words) == 2:
        return Struct(words[0], row.doc, words[1], [parse_variable(c.text, c.doc) for c in children])
    if keyword == "record" and words and words[1:] in ([], ["with", "view"]):
        return parse_record(words[0], row.doc, children, has_view=len(words) > 1)
    if keyword == "object" and len(words) == 1:
        return Object(words[0], row.doc, [parse_call(c, f"sl_{snake(words[0])}_", "") for c in children])
    return parse_call(Row(text, row.doc), "sl_", "" if dimension == "1" else dimension)


def parse(table: str) -> list[Header]:
    headers: list[Header] = []
    for row in read_rows(table):
        if header := re.fullmatch(r"header (\w+) includes (.+)", row.text):
            headers.append(Header(header[1], row.doc, header[2].split()))
            continue
        text, dimensions = split_dimensions(row.text)
        headers[-1].items += [parse_item(row, in_dimension(text, d), d) for d in dimensions]
    return headers
