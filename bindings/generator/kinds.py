"""How each type of the table crosses from C# through C to C++, and back."""

from dataclasses import dataclass, replace

from .table import Enum, Header, Object, Record, Struct, TableError, Variable


@dataclass(frozen=True)
class Kind:
    """In an expression, `{}` is the value to convert."""

    c: str
    cs: str  # The type that a C# user sees.
    native: str  # The blittable C# type that has C's layout.
    to_cpp: str = "to_cpp({})"
    to_c: str = "to_c({})"
    to_native: str = "pins.Pin({})"
    to_cs: str = "{}"
    # A C# member that is not set keeps the C++ default. "nullable" and "input" say how that shows.
    unset: str = ""
    span_twin: str = ""  # The C# parameter type that takes a System.Span as well.
    cs_input: str = ""  # The C# type of a parameter or a member, if that takes more than `cs`, which results keep.
    is_read: bool = False  # It crosses to C++ by `read`, which may refuse it.

    @property
    def taken_as(self) -> str:
        return self.cs_input or self.cs


def scalar(c: str, cs: str, *, unset: str = "nullable") -> Kind:
    return Kind(c, cs, cs, "{}", "{}", "{}", unset=unset)


def size(cs: str, to_native: str) -> Kind:
    return Kind("size_t", cs, "UIntPtr", "{}", "{}", to_native, f"({cs}){{}}", unset="nullable")


def array(c: str, element: str) -> Kind:
    access = "View" if c.endswith("View") else "Span"
    twin = f"Uint32{access}Arg" if element == "uint" else f"{access}Arg<{element}>"
    return Kind(c, f"Slice<{element}>", "SlArray", to_cs=f"new Slice<{element}>({{}}, owner.Lend())", span_twin=twin)


def value(name: str) -> Kind:
    return Kind(f"Sl{name}", name, name, to_native="{}", unset="nullable")


def enumeration(name: str) -> Kind:
    casts = f"static_cast<{name}>({{}})", f"static_cast<Sl{name}>({{}})"
    return Kind(f"Sl{name}", name, name, *casts, to_native="{}", unset="nullable")


def written_by_hand() -> dict[str, Kind]:
    """The types that the headers and the pieces define. A view and a span are one type in C#."""
    kinds = {
        "bool": Kind("bool", "bool", "byte", "{}", "{}", "(byte)({} ? 1 : 0)", "{} != 0"),
        "float": scalar("float", "float"),
        "double": scalar("double", "double", unset=""),
        "int32": scalar("int32_t", "int"),
        "uint32": scalar("uint32_t", "uint"),
        "uint64": scalar("uint64_t", "ulong"),
        "size": size("int", "Native.Size({})"),
        "long_size": size("long", "(UIntPtr){}"),
        "index": size("int", "(UIntPtr)unchecked((uint){})"),  # A negative one is out of range.
        "coordinate": Kind("uint32_t", "int", "uint", "{}", "{}", "unchecked((uint){})"),
        "limit": size("ulong", "Native.Limit({})"),
        "Status": Kind("SlStatus", "Status", "Status"),
        "Backend": enumeration("Backend"),
        "UpAxis": enumeration("UpAxis"),
        "GroundGrid": Kind(
            "SlGroundGrid", "GroundGrid", "SlGroundGrid", to_native="{}.ToNative()", to_cs="new GroundGrid({})"
        ),
        "PairView": Kind("SlPairView", "PairView", "SlPairView", to_c="to_c(PairView({}))"),
        "ByteView": replace(array("SlUint8View", "byte"), to_cpp="as_cpp_bytes({})"),
        "ByteSpan": replace(array("SlUint8Span", "byte"), to_cpp="as_cpp_bytes({})"),
        "RayIndices": Kind("SlRayIndices", "RayIndices", "SlRayIndices", to_cs="new RayIndices({}, owner.Lend())"),
        "Uint8View": array("SlUint8View", "byte"),
        "Uint16View": array("SlUint16View", "ushort"),
        "Failure": Kind("SlFailure", "Failure", "SlFailure"),
        "Self": Kind("SlSelf", "Self", "SlSelf", unset="input"),
        "Range": Kind("SlRange", "JobRange", "SlRange", to_cs="new JobRange({})"),
        "Executor": Kind("SlExecutor", "IExecutor", "SlExecutor"),
        "Allocator": Kind("SlAllocator", "NativeAllocator", "NativeAllocator", to_native="{}"),
        "ConeSpan": Kind("SlConeSpan", "ConeSpan", "SlVec3Span", to_native="pins.Pin({}.Storage)"),
    }
    for name in ("Vec2", "Vec3", "Quat", "Cone", "Origin2", "Origin3"):
        kinds[name] = value(name)
    for name in ("Float", "Uint32", "Vec2", "Vec3", "Quat", "Cone"):
        twin = f"{name}Arg" * (name != "Cone")
        kinds[f"{name}In"] = Kind(f"Sl{name}In", f"{name}In", f"Sl{name}In", unset="input", span_twin=twin)
    for name in ("Vec2", "Vec3", "Quat"):
        kinds[f"{name}Span"] = Kind(f"Sl{name}Span", f"{name}Span", f"Sl{name}Span", unset="nullable")
        # C# takes an input, so that an array of vectors passes too.
        kinds[f"{name}View"] = Kind(
            f"Sl{name}View", f"{name}In", f"Sl{name}Span", to_native="pins.PinMany({})", span_twin=f"{name}Arg"
        )
    for d in "23":
        kinds[f"Points{d}"] = replace(array(f"SlPoints{d}", f"Vec{d}"), span_twin="")
        kinds[f"Scale{d}In"] = replace(kinds[f"Vec{d}In"], cs=f"Scale{d}In", to_native="pins.Pin({}.ByAxis)")
        kinds[f"Rays{d}"] = Kind(f"SlRays{d}", f"Rays{d}", f"SlRays{d}", to_cs=f"new Rays{d}({{}}, owner.Lend())")
        kinds[f"Occluders{d}"] = Kind(f"SlOccluders{d}", f"Occluders{d}", "SlArray", is_read=True)
        kinds[f"Occluder{d}"] = Kind(f"SlOccluder{d}", f"Occluders{d}", "SlOccluder", to_c=f"as_occluder<{d}>({{}})")
    for access in ("View", "Span"):
        for name, element in (("Float", "float"), ("Uint32", "uint"), ("Uint64", "ulong")):
            kinds[name + access] = array(f"Sl{name}{access}", element)
        kinds[f"Mask{access}"] = Kind(
            f"SlMask{access}", "MaskSpan", "SlArray", to_cs="new MaskSpan({}, owner.Lend())", unset="nullable"
        )
        kinds[f"Strided{access}"] = Kind(f"SlStrided{access}", "Strided", "SlStridedSpan")
    kinds["Uint32Span"] = replace(kinds["Uint32Span"], cs_input="IndexSpan", unset="nullable")
    for name, cs_input in (("Uint32View", "IndexSpan"), ("Uint64View", "AgentIds"), ("MaskView", "MaskIn")):
        kinds[name] = replace(kinds[name], cs_input=cs_input)
    return kinds


class Kinds:
    """Every type that a row may name."""

    def __init__(self, headers: list[Header]) -> None:
        self.all = written_by_hand()
        self.structs: dict[str, Struct] = {}
        self.objects: set[str] = set()
        for item in (item for header in headers for item in header.items):
            if isinstance(item, Enum):
                self.all[item.name] = enumeration(item.name)
            elif isinstance(item, Record) and self.points_at_objects(item):
                name = item.name
                self.all[name] = Kind(f"Sl{name}", name, f"Sl{name}")
                if item.has_view:
                    self.all[f"{name}View"] = Kind(f"Sl{name}View", f"IReadOnlyList<{name}>", "SlArray")
            elif isinstance(item, Record):
                self.all[item.name] = value(item.name)
                if item.has_view:
                    self.all[f"{item.name}View"] = array(f"Sl{item.name}View", item.name)
            elif isinstance(item, Struct):
                self.structs[item.name] = item
                self.all[item.name] = Kind(f"const Sl{item.name}*", item.name, f"Sl{item.name}*", is_read=True)
            elif isinstance(item, Object):
                self.objects.add(item.name)
                self.all[item.name] = Kind(
                    f"const Sl{item.name}*",
                    item.name,
                    "IntPtr",
                    to_cpp="{}->object",
                    to_native=f'pins.Use({{0}}?.owner, "{{0}} is null; pass a {item.name}")',
                )

    def points_at_objects(self, record: Record) -> bool:
        """In C# such a record holds references, so each call copies it into C's layout."""
        return any(member.type in self.objects for member in record.members)

    def of_parameter(self, parameter: Variable) -> Kind:
        """C# takes an agent's id as any integer."""
        kind = self[parameter.type]
        if parameter.type == "uint64" and parameter.name in ("observer", "target"):
            return replace(kind, cs_input="AgentId", to_native="{}.Bits")
        return kind

    def __getitem__(self, name: str) -> Kind:
        if name not in self.all:
            raise TableError(f"'{name}' is not a type of the table or of kinds.py")
        return self.all[name]
