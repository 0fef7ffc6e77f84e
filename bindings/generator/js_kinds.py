"""How each type of the table looks in TypeScript, and how it lies in the memory of wasm32."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .table import Enum, Item, Object, Record, Struct, TableError, Variable, pascal, snake


@dataclass(frozen=True)
class JsKind:
    ts: str  # What a user gives.
    code: str  # Its `Kind` at run time.
    size: int
    align: int = 4
    result: str = ""  # What a user gets, if that differs.
    made: str = ""  # Of an output array: what a call makes when it is left out.


def camel(name: str) -> str:
    words = pascal(snake(name)) if "_" not in name else pascal(name)
    return words[0].lower() + words[1:]


def written_by_hand() -> dict[str, JsKind]:
    """The types of js/src/types.ts, with their kinds in js/src/kinds.ts."""
    kinds = {
        "bool": JsKind("boolean", "k.bool", 1, 1),
        "float": JsKind("number", "k.float", 4),
        "double": JsKind("number", "k.double", 8, 8),
        "uint32": JsKind("number", "k.uint32", 4),
        "uint64": JsKind("number", "k.id", 8, 8),
        "limit": JsKind("number", "k.limit", 4),
        "UpAxis": JsKind("UpAxis", "k.upAxis", 4),
        "GroundGrid": JsKind("GroundGrid", "k.groundGrid", 24, result="Required<GroundGrid>"),
        "PairView": JsKind("Pairs", "k.pairView", 4),
        "Self": JsKind("Self", "k.self", 20),
        "ConeIn": JsKind("ConeIn", "k.coneIn", 32),
        "FloatIn": JsKind("NumberIn", "k.floatIn", 16),
        "Uint32In": JsKind("NumberIn", "k.uint32In", 16),
        "FloatView": JsKind("Numbers", "k.floatView", 8),
        "Uint32View": JsKind("Numbers", "k.uint32View", 8, result="View<number>"),
        "Uint64View": JsKind("Numbers", "k.uint64View", 8),
        "Uint8View": JsKind("Mask", "k.uint8View", 8),
        "MaskView": JsKind("Mask", "k.maskView", 8, result="View<number>"),
        "ByteView": JsKind("Uint8Array", "k.byteView", 8),
        "FloatSpan": JsKind("NumbersOut", "k.floatSpan", 8, made="Float32Array"),
        "Uint32Span": JsKind("NumbersOut", "k.uint32Span", 8, made="Uint32Array"),
        "MaskSpan": JsKind("NumbersOut", "k.maskSpan", 8, made="Uint8Array"),
        "ByteSpan": JsKind("Uint8Array", "k.byteSpan", 8, made="Uint8Array"),
        "RayIndices": JsKind("RayIndices", "k.rayIndices", 16),
    }
    for name in ("size", "long_size", "index"):
        kinds[name] = JsKind("number", "k.count", 4)
    kinds["coordinate"] = kinds["uint32"]  # A negative one wraps, and so is off the grid.
    for name, width in (("Vec2", 2), ("Vec3", 3), ("Quat", 4)):
        code, pointers = f"k.{name.lower()}", 4 * width + 4
        kinds[name] = JsKind(name, code, 4 * width)
        kinds[f"{name}In"] = JsKind(f"VectorIn<{name}>", f"{code}In", 2 * pointers)
        kinds[f"{name}View"] = JsKind(f"Vectors<{name}>", f"{code}View", pointers)
        kinds[f"{name}Span"] = JsKind(f"VectorsOut<{name}>", f"{code}Span", pointers, made=f"Columns<{name}>")
    for d in (2, 3):
        kinds[f"Origin{d}"] = JsKind(f"Vec{d}", f"k.origin{d}", 8 * d, 8)
        kinds[f"Scale{d}In"] = replace(kinds[f"Vec{d}In"], ts=f"NumberIn | VectorIn<Vec{d}>", code=f"k.scale{d}In")
        kinds[f"Points{d}"] = JsKind(f"View<Vec{d}>", f"k.points{d}", 8)
        kinds[f"Rays{d}"] = JsKind(f"Rays<Vec{d}>", f"k.rays{d}", 32 + 8 * d, 8)
        kinds[f"Occluders{d}"] = JsKind(f"Occluders{d}", f"k.occluders{d}", 8)
    return kinds


# A module has one thread, so JavaScript never sets this. It only takes room.
EXECUTOR = JsKind("", "", 12)
STRIDED_DATA = {"float": "Float32Array", "double": "Float64Array", "uint32": "Uint32Array"}


class JsKinds:
    """Every type that a row may name."""

    def __init__(self, items: list[Item]) -> None:
        self.all = written_by_hand()
        for item in items:
            if isinstance(item, (Enum, Struct, Object)):
                self.all[item.name] = JsKind(item.name, f"{camel(item.name)}Kind", 4)
            elif isinstance(item, Record):
                code = f"{camel(item.name)}Kind"
                self.all[item.name] = JsKind(item.name, code, *self.layout(item)[1:])
                many = f"{item.name} | ArrayLike<{item.name}>"
                self.all[f"{item.name}View"] = JsKind(many, f"k.recordView({code})", 8, result=f"View<{item.name}>")

    def __getitem__(self, name: str) -> JsKind:
        if name not in self.all:
            raise TableError(f"'{name}' is not a type of the table or of js_kinds.py")
        return self.all[name]

    def of(self, variable: Variable) -> JsKind:
        if variable.type == "Executor":
            return EXECUTOR
        if not variable.copy:
            return self[variable.type]
        width, element = variable.copy.split()
        data, is_output = STRIDED_DATA[element], str(variable.type == "StridedSpan").lower()
        return JsKind(f"Strided<{data}>", f"k.strided({data}, {width}, {is_output})", 12)

    def layout(self, item: Struct | Record) -> tuple[list[int], int, int]:
        """The members' offsets, the size and the alignment. A struct starts with its own size."""
        offsets, end, align = [], 4 * isinstance(item, Struct), 4
        for kind in map(self.of, item.members):
            offsets.append(end + -end % kind.align)
            end, align = offsets[-1] + kind.size, max(align, kind.align)
        return offsets, end + -end % align, align
