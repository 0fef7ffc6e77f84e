"""The npm package's api.ts, and the names that its module exports."""

from __future__ import annotations

import re
import textwrap

from .c import NOTICE, defaults_name
from .js_comments import comment
from .js_kinds import EXECUTOR, JsKinds, camel
from .js_layouts import layouts
from .kinds import Kinds
from .table import ByHand, Call, Constant, Conversion, Enum, Item, Object, Record, Struct, TableError, Variable, snake

PREAMBLE = """
import { call, type Signature } from "./call.js";
import * as k from "./kinds.js";
import { Owner, type View } from "./objects.js";
import type {
  Columns, ConeIn, GroundGrid, Mask, NumberIn, Numbers, NumbersOut, OccluderCallback, Quat, RayIndices, Rays, Self,
  Strided, UpAxis, Vec2, Vec3, VectorIn, Vectors, VectorsOut,
} from "./types.js";

/** An index that names no element. */
export const noIndex = 0xffffffff;

/** Every layer's bit. */
export const allLayers = 0xffffffff;

/** The most occluders in a list. */
export const maxOccluders = 8;

/** How many further updates may pass before rays are answered. */
export const maxAnswerDelay = 3;
"""
# Another row does the same in JavaScript, whose arrays have any type and whose cones are plain objects.
WITHOUT_TWIN = r"sl_(mesh_occluder_set_uint16|shape_occluder\d_set_one_kind|load_strided_cones)"
# Its output's length is not that of its first array.
SIZED_BY_OUTPUT = r"sl_(gather|scatter|to_indices).*"
EXPORTS = "memalign free sl_last_failure sl_version_string"
BY_HAND = {
    "sl_sight_reason_to_string": "export function sightReasonToString(reason: SightReason): string {\n"
    '  return call({ name: "@", parameters: [["reason", sightReasonKind]], result: k.text }, [reason]);\n}',
    "sl_explanation_to_string": "export function explanationToString(explanation: Explanation): string {\n"
    '  return call({ name: "@", parameters: [["explanation", explanationKind]], result: k.text }, [explanation]);\n}',
    "sl_tracker#_contact": "contact(observer: number, target: number): Contact# | undefined {\n"
    "  return k.contact(this, contact#Kind, observer, target);\n}",
    "sl_tracker#_contacts_of": "contactsOf(observer: number): Contact#[] {\n"
    "  return k.contactsOf(this, contact#Kind, observer);\n}",
}
FOR_EACH_PAIR = """/** Calls `visit` with each pair's indices, by rising observer. It makes no garbage for a pair. */
forEachPair(visit: (observer: number, target: number) => void): void {
  k.forEachPair(this, visit);
}
"""


def indented(text: str) -> str:
    return textwrap.indent(text, "  ")


def wrapped(code: str) -> str:
    """Breaks the lines that are too long."""
    wrapper = textwrap.TextWrapper(120, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    return "".join(f"{wrapper.fill(line)}\n" for line in code.splitlines())


def c_name_of(by_hand: ByHand) -> str:
    return by_hand.prototype.partition("(")[0].split()[-1]


def is_shorter_form(call: Call, other: Call) -> bool:
    """C has a row for each count of arguments, where JavaScript has a default."""
    types, other_types = ([p.type for p in c.parameters] for c in (call, other))
    is_one_short = len(other_types) == len(types) + 1 and types == other_types[:-1]
    return call.cpp_name == other.cpp_name and is_one_short and other_types[-1] != "Executor"


def bound_calls(calls: list[Call]) -> list[tuple[Call, str, bool]]:
    """Each row that JavaScript has, its C name without a suffix of C's own, and whether its last may be left out."""
    rows = [c for c in calls if not re.fullmatch(WITHOUT_TWIN, c.c_name)]
    rows = [c for c in rows if all(p.type != "Executor" for p in c.parameters)]
    bound = []
    for call in rows:
        shorter = [other for other in rows if is_shorter_form(other, call)]
        if not any(is_shorter_form(call, other) for other in rows):
            bound.append((call, (shorter or [call])[0].c_name, bool(shorter)))
    return bound


class Writer:
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.kinds = JsKinds(items)
        self.enums = {item.name: camel(item.values[0].name) for item in items if isinstance(item, Enum)} | {
            "UpAxis": "y"
        }
        self.exports = EXPORTS.split()
        self.signatures = ""

    def signature(self, call: Call, owner: Object | None, out_array: Variable | None, *, makes_out: bool) -> str:
        parameters = [Variable(owner.name, "this")] if owner else []
        parameters += call.parameters
        listed = ", ".join(f'["{camel(p.name)}", {self.kinds.of(p).code}]' for p in parameters)
        members = [f'name: "{call.c_name}"', f"parameters: [{listed}]"]
        members += [f"outVariable: {i}" for i, p in enumerate(parameters) if p.is_output]
        members += [f"outArray: {i}" for i, p in enumerate(parameters) if p is out_array]
        members += ["makesOut: true"] * makes_out
        if call.result != "Status":
            members.append(f"result: {self.kinds[call.result].code}")
        elif owner and not call.is_const:
            members.append(f'effect: "{"renews" if call.renews else "keeps" if call.keeps else "changes"}"')
        name = camel(call.c_name)
        self.signatures += f"const {name}: Signature = {{\n" + "".join(f"  {m},\n" for m in members) + "};\n"
        self.exports.append(call.c_name)
        return name

    def function(self, call: Call, name: str, owner: Object | None, *, last_is_optional: bool) -> str:
        """A call with one output array returns it, and makes it where its inputs give the length."""
        arrays = [p for p in call.parameters if self.kinds.of(p).made]
        returned = next((p for p in call.parameters if p.is_output), None)
        out = arrays[0] if len(arrays) == 1 and not returned else None
        can_make = not re.fullmatch(SIZED_BY_OUTPUT, call.c_name) and all(p.type != "PairView" for p in call.parameters)
        generic, declared = "", []
        for p in (p for p in call.parameters if not p.is_output):
            kind, is_optional = self.kinds.of(p), p.has_default or (last_is_optional and p is call.parameters[-1])
            if p is out and p.type == "ByteSpan":
                declared.append("bytes: Uint8Array = new Uint8Array(this.savedSize)")
            elif p is out:
                generic = f"<Out extends {kind.ts} = {kind.made}>"
                declared.append(f"{camel(p.name)}{'?' * can_make}: Out")
            elif is_optional and p.type in self.enums:
                declared.append(f'{camel(p.name)}: {kind.ts} = "{self.enums[p.type]}"')
            else:
                declared.append(f"{camel(p.name)}{'?' * is_optional}: {kind.ts}")
        if out:
            result = "Out" if generic else "Uint8Array"
        elif returned or call.result != "Status":
            kind = self.kinds.of(returned) if returned else self.kinds[call.result]
            result = kind.result or kind.ts
        else:
            result = "void"
        values = ["this"] * bool(owner) + ["undefined" if p.is_output else camel(p.name) for p in call.parameters]
        is_property = call.is_const and not call.parameters and result in ("number", "Required<GroundGrid>")
        start = "get " * is_property if owner else "export function "
        doc = (
            call.doc + f"\nReturns `{out.name}`{', which it makes if that is left out' * can_make}."
            if out
            else call.doc
        )
        head = f"{start}{name}{generic}({', '.join(declared)}): {result} {{"
        if len(head) > 116:
            head = f"{start}{name}{generic}(\n" + "".join(f"  {text},\n" for text in declared) + f"): {result} {{"
        signature = self.signature(call, owner, out, makes_out=bool(out) and can_make)
        return f"{comment(doc)}{head}\n  return call({signature}, [{', '.join(values)}]);\n}}\n"

    def by_hand(self, item: ByHand) -> str:
        name = c_name_of(item)
        dimension = re.search(r"\d", name)
        code = BY_HAND.get(re.sub(r"\d", "#", name))
        if code is None:
            raise TableError(f"{name} has no twin in js.py")
        self.exports.append(name)
        return comment(item.doc) + code.replace("@", name).replace("#", dimension[0] if dimension else "") + "\n"

    def is_required(self, member: Variable, owner: Struct | Record) -> bool:
        """What has no useful default. A record that is only returned has every member."""
        if isinstance(owner, Record):
            is_given = bool(owner.makers) or owner.name.startswith("Stimulus")
            return not is_given or (member.type != "float" and not owner.makers)
        is_unset_cone = member.type == "ConeIn" and "unset" in member.default
        return is_unset_cone or "View" in member.default or member.type in ("double", "Uint64View")

    def members(self, item: Struct | Record) -> tuple[str, str]:
        """Its interface, and the size and members of its kind."""
        offsets, size, _ = self.kinds.layout(item)
        declared, listed = "", ""
        for member, offset in zip(item.members, offsets):
            kind, is_required = self.kinds.of(member), self.is_required(member, item)
            if kind is not EXECUTOR:
                declared += f"{comment(member.doc)}{camel(member.name)}{'?' * (not is_required)}: {kind.ts};\n"
                listed += f'  ["{camel(member.name)}", {offset}, {kind.code}{", true" * is_required}],\n'
        return f"{comment(item.doc)}export interface {item.name} {{\n{indented(declared)}}}\n", f"{size}, [\n{listed}]"

    def makers(self, record: Record) -> str:
        text = ""
        for maker in record.makers:
            declared = [f"shape: {record.name}"] * maker.copies
            declared += [f"{camel(p.name)}: {self.kinds.of(p).ts}" for p in maker.parameters]
            members = ["...shape"] * maker.copies + [f'{m}: "{camel(value)}"' for m, value in maker.enumerators.items()]
            members += [camel(p.name) for p in maker.parameters]
            made = f"({', '.join(declared)}): {record.name} => ({{ {', '.join(members)} }})"
            text += f"{comment(maker.doc)}{camel(maker.name)}: {made},\n"
        return f"\n/** Makes a `{record.name}`. */\nexport const {record.name} = {{\n{indented(text)}}};\n" * bool(text)

    def object_class(self, item: Object) -> str:
        stem = f"sl_{snake(item.name)}"
        self.exports += [f"{stem}_create", f"{stem}_destroy"]
        # A private member makes classes that have the same methods distinct types.
        methods = [f"declare private readonly is{item.name}: true;\n", f'constructor() {{\n  super("{stem}");\n}}\n']
        for call, c_name, is_optional in bound_calls([m for m in item.methods if isinstance(m, Call)]):
            methods.append(
                self.function(call, camel(c_name.removeprefix(f"{stem}_")), item, last_is_optional=is_optional)
            )
        for method in item.methods:
            if isinstance(method, ByHand):
                methods.append(self.by_hand(method))
            elif isinstance(method, Conversion):
                self.exports.append(method.c_name)
                methods += [FOR_EACH_PAIR] * (method.type == "PairView")
        body = indented("\n".join(methods))
        return f"{comment(item.doc)}export class {item.name} extends Owner {{\n{body}}}\n"

    def declaration(self, item: Item) -> tuple[str, str]:
        """What a user sees of an item that is not a call, and its kind."""
        if isinstance(item, Constant):
            return f"{comment(item.doc)}export const {camel(item.name)} = {item.value.removesuffix('F')};\n", ""
        if isinstance(item, ByHand):
            return self.by_hand(item), ""
        if isinstance(item, Enum):
            names = [f'"{camel(value.name)}"' for value in item.values]
            doc = item.doc + "".join(f"\n - `{name}`: {value.doc}" for name, value in zip(names, item.values))
            union = "".join(f"\n  | {name}" for name in names)
            return f"{comment(doc)}export type {item.name} ={union};\n", f"k.enumeration([{', '.join(names)}])"
        if isinstance(item, Struct):
            interface, members = self.members(item)
            self.exports.append(defaults_name(item))
            return interface, f'k.struct("{defaults_name(item)}", {members})'
        if isinstance(item, Record):
            interface, members = self.members(item)
            return interface + self.makers(item), f"k.record({members})"
        if isinstance(item, Object):
            return self.object_class(item), f'k.object("sl_{snake(item.name)}", "{item.name}")'
        return "", ""

    def converting_to(self, type_name: str) -> str:
        objects = (item for item in self.items if isinstance(item, Object))
        return " | ".join(
            o.name for o in objects for m in o.methods if isinstance(m, Conversion) and m.type == type_name
        )

    def api(self) -> str:
        parts = [NOTICE + PREAMBLE.lstrip("\n")]
        for d in "23":
            parts.append(
                "/** What blocks sight: one occluder, or a list of up to eight with the cheapest first. */\n"
                f"export type Occluders{d} = Occluder{d} | readonly Occluder{d}[];\n"
                f"export type Occluder{d} = {self.converting_to(f'Occluder{d}')} | OccluderCallback<Vec{d}>;\n"
            )
        parts.append(
            f"/** Who sees whom, for the sums over pairs. */\nexport type Pairs = {self.converting_to('PairView')};\n"
        )
        kinds = ""
        for item in self.items:
            text, kind = self.declaration(item)
            parts += [text] * bool(text)
            kinds += (
                f"const {camel(item.name)}Kind = {kind};\n"
                if kind and not isinstance(item, (Call, Conversion, ByHand))
                else ""
            )
        for call, c_name, is_optional in bound_calls([item for item in self.items if isinstance(item, Call)]):
            parts.append(self.function(call, camel(c_name.removeprefix("sl_")), None, last_is_optional=is_optional))
        return "\n".join([*parts, kinds, self.signatures])


def binding(items: list[Item], c_kinds: Kinds) -> dict[str, str]:
    """By each file's path in bindings/js."""
    writer = Writer(items)
    api = wrapped(writer.api())
    exports = "".join(f"_{name}\n" for name in sorted(writer.exports))
    return {"src/api.ts": api, "exports.txt": exports, "layouts.inc": layouts(items, writer.kinds, c_kinds)}
