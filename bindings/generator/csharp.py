"""Sightlane.cs: the pieces, then the table's types and wrappers, then an import for each C prototype."""

import re
from collections.abc import Callable

from .csharp_text import RESERVED_WORDS, block, camel, equality, expand, paragraphs, wrap, xml
from .kinds import Kinds
from .table import Call, Constant, Conversion, Enum, Item, Maker, Object, Record, Struct, Topic, Variable, pascal, snake

KEEPS = (
    "This object keeps alive the objects that the arguments point at, until it is set again or disposed. One of them "
    "that you dispose meanwhile goes on working here, and is freed then, so its allocator must last as long. One that "
    "is already disposed is InvalidArgument."
)


def nested_structs(struct: Struct, kinds: Kinds) -> list[Variable]:
    """C points to these, so the caller lends each a place on its stack."""
    return [m for m in struct.members if m.type in kinds.structs]


def signature(call: Call, remarks: str, kinds: Kinds, *, is_method: bool, with_spans: bool = False) -> str:
    declared = []
    for p in call.parameters:
        kind = kinds.of_parameter(p)
        cs = kind.cs if p.is_output else with_spans and kind.span_twin or kind.taken_as
        declared.append(f"{'out ' * p.is_output}{cs} {camel(p.name)}" + f" = default({cs})" * p.has_default)
    names = tuple(p.name for p in call.parameters)
    head = xml(call.doc, "summary", names) + xml(KEEPS if call.keeps else remarks, "remarks", names)
    head += f"public {'static ' * (not is_method)}{kinds[call.result].cs} {call.cs_name}"
    return head if call.is_const and not declared else f"{head}({', '.join(declared)})"


def span_overload(call: Call, remarks: str, kinds: Kinds, *, is_method: bool) -> str:
    """Holds each span still, and passes it on as native memory."""
    pointers, arguments = [], []
    for p in call.parameters:
        name = camel(p.name)
        if kinds[p.type].span_twin and not p.is_output:
            pointers.append(f"p{pascal(p.name)} = {name}")
            name += f".At(p{pascal(p.name)})"
        arguments.append("out " * p.is_output + name)
    if not pointers:
        return ""
    body = f"fixed (void* {', '.join(pointers)})\n    return {call.cs_name}({', '.join(arguments)});"
    return block(signature(call, remarks, kinds, is_method=is_method, with_spans=True), body)


def wrapper(call: Call, remarks: str, kinds: Kinds, *, is_method: bool) -> str:
    arguments, before, after = [], "", ""
    for p in call.parameters:
        kind, name, local = kinds.of_parameter(p), camel(p.name), f"c{pascal(p.name)}"
        if p.type in kinds.structs:
            nested = nested_structs(kinds.structs[p.type], kinds)
            before += "".join(f"Native.Sl{m.type} c{pascal(m.name)};\n" for m in nested)
            before += f"var {local} = pins.Pin({name}{''.join(f', &c{pascal(m.name)}' for m in nested)});\n"
            arguments.append(f"&{local}")
        elif p.is_output:
            native = "Native." * kind.native.startswith("Sl") + kind.native
            before += f"var {local} = {'Library.NoIndex' if p.type == 'uint32' else f'default({native})'};\n"
            after += f"{name} = {kind.to_cs.format(local)};\n"
            arguments.append(f"&{local}")
        elif p.copy:
            count, scalar = p.copy.split()
            arguments.append(f"pins.Pin({name}, {count}, Scalar.{pascal(scalar)})")
        else:
            arguments.append(kind.to_native.format(name))

    # A look-up is made once an agent, so it skips the cost of Pins.
    is_look_up = call.is_const and "pins." not in before + "".join(arguments)
    if is_method:
        arguments.insert(0, "owner.Pointer" if is_look_up else f"pins.{'Change' if call.renews else 'Use'}(owner)")
    result = f"Native.{call.c_name}({', '.join(arguments)})"
    if call.result == "Status" and not is_look_up:
        result = f"pins.Result({result})"
    if call.keeps:
        result = f"pins.KeepIfOk(owner, {result})"
    if is_look_up or call.renews:
        result = f"owner.{'Outlive' if is_look_up else 'RecallIfOk'}({result})"
    result = kinds[call.result].to_cs.format(result)

    head = signature(call, remarks, kinds, is_method=is_method)
    if is_look_up and not before:
        return f"{head} => {result};\n"
    body = before + (f"Status status = {result};\n{after}return status;" if after else f"return {result};")
    using = "using (var pins = Pins.Open())"
    if "pins." in body:
        body = block(using, body) if before else f"{using}\n    {body}"
    return block(head, body)


def conversion(item: Object, to: Conversion, kinds: Kinds) -> tuple[str, str]:
    """The interfaces that the class gains, and its members. Pins asks for the C value anew in each call."""
    kind, interfaces = kinds[to.type], f", INative{to.type}"
    text = xml(to.doc) + f"public static implicit operator {kind.cs}({item.name} source) => {kind.cs}.Of(source);\n"
    text += f"Native.{kind.native} INative{to.type}.Pin(Pins pins) => Native.{to.c_name}(pins.Use(owner));\n"
    if to.type.startswith("Occluder"):
        interfaces += f", I{to.type}"
        text += f"void I{to.type}.Test(RayBlock{to.type[-1]} rays, MaskSpan clear) => rays.Test(this, clear);\n"
    return interfaces, text


def object_class(item: Object, kinds: Kinds) -> str:
    stem = f"Native.sl_{snake(item.name)}"
    conversions = [conversion(item, m, kinds) for m in item.methods if isinstance(m, Conversion)]
    members = [
        "internal readonly Owner owner;\n",
        block(
            xml("The object and its memory come from `allocator`.")
            + f"public {item.name}(NativeAllocator allocator = default(NativeAllocator))",
            f"IntPtr created;\n{stem}_create(&allocator, &created).ThrowIfFailed();\n"
            f"owner = new Owner(nameof({item.name}), created, {stem}_destroy, allocator);",
        ),
        xml(
            "Frees the native memory; reading a result then throws. Without this call the garbage collector "
            "frees it some time later, unless it came from an allocator of yours. A call on a disposed object gives "
            "InvalidArgument, or nothing."
        )
        + "public void Dispose() => owner.Dispose();\n",
        *(wrapper(method, "", kinds, is_method=True) for method in item.methods if isinstance(method, Call)),
        *(text for _, text in conversions),
    ]
    head = f"{xml(item.doc)}public sealed unsafe partial class {item.name} : IDisposable"
    return block(head + "".join(interfaces for interfaces, _ in conversions), "\n".join(members))


def maker_method(maker: Maker, record: Record, kinds: Kinds) -> str:
    values = {
        m.name: f"{m.type}.{pascal(maker.enumerators[m.name])}" for m in record.members if m.name in maker.enumerators
    }
    values |= {p.name: camel(p.name) for p in maker.parameters}
    if maker.copies:
        values = {m.name: pascal(m.name) for m in record.members} | values
    parameters = ", ".join(f"{kinds[p.type].cs} {camel(p.name)}" for p in maker.parameters)
    members = ", ".join(f"{pascal(name)} = {value}" for name, value in values.items())
    head = f"public {'static ' * (not maker.copies)}{record.name} {pascal(maker.name)}({parameters})"
    return f"{xml(maker.doc)}{head} => new {record.name} {{ {members} }};\n"


def public_type(item: Item, kinds: Kinds) -> str:
    if isinstance(item, Enum):
        values = "".join(f"{xml(value.doc)}{pascal(value.name)},\n" for value in item.values)
        return block(f"{xml(item.doc)}public enum {item.name}", values)
    if isinstance(item, Object):
        return object_class(item, kinds)
    if not isinstance(item, (Struct, Record)):
        return ""
    fields = ""
    for m in item.members:
        kind = kinds[m.type]
        if isinstance(item, Record) and m.type == "bool":
            local = camel(m.name)
            fields += f"byte {local};\n{xml(m.doc)}public bool {pascal(m.name)} => {local} != 0;\n"
        elif m.default == "true":
            # Every field of a default struct is zero.
            off = f"no{pascal(m.name)}"
            fields += f"bool {off};\n{xml(m.doc)}"
            fields += f"public bool {pascal(m.name)} {{ get {{ return !{off}; }} set {{ {off} = !value; }} }}\n"
        else:
            mark = "?" * (isinstance(item, Struct) and kind.unset == "nullable")
            fields += f"{xml(m.doc)}public {kind.taken_as}{mark} {pascal(m.name)};\n"
    head = f"{xml(item.doc)}public partial struct {item.name}"
    if isinstance(item, Struct):
        return block(head, fields)
    fields = paragraphs([fields, *(maker_method(maker, item, kinds) for maker in item.makers)])
    if kinds.points_at_objects(item):
        return block(head, fields)
    members = [pascal(m.name) for m in item.members]
    return block(f"{head} : IEquatable<{item.name}>", f"{fields}\n{equality(item.name, members)}")


def constants(items: list[Item], kinds: Kinds) -> str:
    rows = (item for item in items if isinstance(item, Constant))
    text = "".join(f"{xml(c.doc)}public const {kinds[c.type].cs} {pascal(c.name)} = {c.value};\n" for c in rows)
    return block("public static unsafe partial class Library", text)


def kernel_classes(items: list[Item], kinds: Kinds, write: Callable[..., str]) -> list[str]:
    """A C++ namespace becomes a class, and a topic's rules the remarks of its kernels."""
    classes: dict[str, list[str]] = {}
    remarks = ""
    for item in items:
        if isinstance(item, Call):
            name = pascal(item.cpp_name.rpartition("::")[0]) or "Kernels"
            classes.setdefault(name, []).append(write(item, remarks, kinds, is_method=False))
        else:
            remarks = item.doc if isinstance(item, Topic) else ""
    return [block(f"public static unsafe partial class {n}", paragraphs(w)) for n, w in classes.items()]


def span_classes(items: list[Item], kinds: Kinds) -> list[str]:
    classes = kernel_classes(items, kinds, span_overload)
    for item in (item for item in items if isinstance(item, Object)):
        calls = (method for method in item.methods if isinstance(method, Call))
        if overloads := paragraphs([span_overload(call, "", kinds, is_method=True) for call in calls]):
            classes.append(block(f"public sealed unsafe partial class {item.name}", overloads))
    return classes


def pin(struct: Struct, kinds: Kinds) -> str:
    native = f"Native.Sl{struct.name}"
    body = f"{native} c;\n"
    body += f"Native.sl_{snake(struct.name)}_defaults(&c, (UIntPtr)sizeof({native})).ThrowIfFailed();\n"
    for m in struct.members:
        kind, given = kinds[m.type], f"o.{pascal(m.name)}"
        convert = kind.to_native.replace("pins.", "").format
        if m.type in kinds.structs:
            body += f"*{camel(m.name)} = Pin({given});\nc.{m.name} = {camel(m.name)};\n"
        elif kind.unset == "nullable":
            body += f"if ({given}.HasValue) c.{m.name} = {convert(given + '.Value')};\n"
        elif kind.unset == "input":
            body += f"if ({given}.Given != Given.Unset) c.{m.name} = {convert(given)};\n"
        else:
            body += f"c.{m.name} = {convert(given)};\n"
    places = "".join(f", Native.Sl{m.type}* {camel(m.name)}" for m in nested_structs(struct, kinds))
    return block(f"public {native} Pin({struct.name} o{places})", f"{body}return c;")


def pin_record(record: Record, kinds: Kinds) -> str:
    """For a record that points at objects, and for a list of them."""
    native, members = f"Native.Sl{record.name}", ""
    for m in record.members:
        convert = "PointAt({}?.owner)" if m.type in kinds.objects else kinds[m.type].to_native
        members += f"{m.name} = {convert.format('o.' + pascal(m.name))},\n"
    one = block(f"public {native} Pin({record.name} o) => new {native}", members).rstrip() + ";\n"
    many = block(
        f"public Native.SlArray Pin(IReadOnlyList<{record.name}> list)",
        "int count = list?.Count ?? 0;\n"
        f"var copy = ({native}*)Buffer(checked(count * (sizeof({native}) / sizeof(float))));\n"
        "for (int i = 0; i < count; ++i)\n    copy[i] = Pin(list[i]);\n"
        "return new Native.SlArray { data = (IntPtr)copy, size = (UIntPtr)count };",
    )
    return paragraphs([one, many * record.has_view])


def mirror(struct: Struct | Record, kinds: Kinds) -> str:
    fields = "public UIntPtr struct_size;\n" * isinstance(struct, Struct)
    fields += "".join(f"public {kinds[m.type].native} {m.name};\n" for m in struct.members)
    return block(f"public struct Sl{struct.name}", fields)


def imports(c_headers: str, kinds: Kinds) -> str:
    twins = {kind.c.removeprefix("const "): kind.native for kind in kinds.all.values()}
    twins |= dict.fromkeys(("void*", "char*", "SlTask", "SlJob"), "IntPtr") | {"void": "void"}

    def twin(c: str) -> str:
        c = c.removeprefix("const ")
        return twin(c[:-1]) + "*" if c not in twins and c.endswith("*") else twins[c]

    text = ""
    for result, name, parameters in re.findall(r"\nSL_API ([\w *]+)\s(sl_\w+)\(([^)]*)\)", c_headers):
        declared = [
            f"{twin(c)} {'@' * (p in RESERVED_WORDS)}{p}" for c, p in re.findall(r"(\w[\w *]*)\s+(\w+)", parameters)
        ]
        text += "[DllImport(Dll, CallingConvention = Cdecl)]\n"
        text += f"public static extern {twin(result)} {name}({', '.join(declared)});\n"
    return text


def accessors(records: list[Record]) -> str:
    """C# 7 has no pointer to a type parameter, and PtrToStructure makes garbage."""
    names = ["bool", "byte", "ushort", "float", "int", "uint", "ulong", "Vec2", "Vec3"]
    names += [record.name for record in records]

    def by_type(name: str, delegate: str) -> str:
        cases = "".join(f"if (type == typeof({n})) return new {delegate.replace('@', n)};\n" for n in names)
        return block(f"public static Delegate {name}(Type type)", f"{cases}return null;")

    reader = by_type("ReaderOf", "Func<IntPtr, @>(p => *(@*)p)")
    return paragraphs([reader, by_type("WriterOf", "Action<IntPtr, @>((p, v) => *(@*)p = v)")])


def binding(preamble: str, pieces: str, spans: str, items: list[Item], c_headers: str, kinds: Kinds) -> str:
    structs = kinds.structs.values()
    records = [item for item in items if isinstance(item, Record)]
    copied = [record for record in records if kinds.points_at_objects(record)]
    native = [mirror(struct, kinds) for struct in structs] + [mirror(record, kinds) for record in copied]
    native += [accessors([record for record in records if record not in copied]), imports(c_headers, kinds)]
    pins = [pin(struct, kinds) for struct in structs] + [pin_record(record, kinds) for record in copied]
    parts = [
        expand(pieces),
        "// ---- From the table. A member that is not set keeps the default of its C++ twin.\n",
        *(public_type(item, kinds) for item in items),
        constants(items, kinds),
        *kernel_classes(items, kinds, wrapper),
        block("sealed unsafe partial class Pins", "\n".join(pins)),
        block("static unsafe partial class Native", "\n".join(native)),
    ]
    code = block("namespace Sightlane", paragraphs(parts))
    code += "\n#if NETSTANDARD2_1 || NETCOREAPP3_0_OR_GREATER || UNITY_2021_2_OR_NEWER\n"
    code += block("namespace Sightlane", paragraphs([expand(spans), *span_classes(items, kinds)])) + "#endif\n"
    # The tag also turns off the checks of nullable references, which C# 7 has no words for.
    notice = "// <auto-generated/> by bindings/generate.py from bindings/table.txt and bindings/pieces. Do not edit.\n"
    return f"{notice}//\n{preamble}\n" + "".join(f"{wrap(line)}\n" for line in code.splitlines())
