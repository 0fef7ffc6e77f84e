"""Sightlane.cs: the pieces, then the table's types and wrappers, then an import for each C prototype."""

import html
import re
import textwrap

from .kinds import Kinds
from .table import Call, Enum, Item, Object, Record, Struct, Topic, Variable, in_dimension, pascal, snake

WIDTH = 120
RESERVED_WORDS = {"out": "output", "object": "item"}


def expand(piece: str) -> str:
    """Repeats each `// for 2 3` ... `// end` block, and in it each `[[separator|text]]` for every axis."""

    def once(block: str, dimension: str) -> str:
        axes = "xyzw"[: int(dimension)]
        return re.sub(
            r"\[\[(.*?)\|(.*?)\]\](?!\])",
            lambda m: m[1].join(m[2].replace("@x", a).replace("@X", a.upper()) for a in axes),
            in_dimension(block, dimension),
        )

    return re.sub(
        r"^ *// for((?: \d)+)\n(.*?)^ *// end\n",
        lambda m: "\n".join(once(m[2], dimension) for dimension in m[1].split()),
        piece,
        flags=re.MULTILINE | re.DOTALL,
    )


def wrap(line: str) -> str:
    """Breaks a long line of code after a comma."""
    indent = len(line) - len(line.lstrip())
    if len(line) <= WIDTH or line.lstrip().startswith("//") or (cut := line.rfind(", ", 0, WIDTH)) < 0:
        return line
    return f"{line[: cut + 1]}\n{wrap(' ' * (indent + 4) + line[cut + 2 :])}"


def block(head: str, body: str) -> str:
    return f"{head}\n{{\n{textwrap.indent(body.rstrip(), '    ')}\n}}\n"


def camel(name: str) -> str:
    return RESERVED_WORDS.get(name, name[0] + pascal(name)[1:])


def xml(doc: str, tag: str = "summary", parameters: tuple[str, ...] = ()) -> str:
    """The table has C++'s names: parameters become camelCase, and other compound names PascalCase."""

    def rename(word: re.Match[str]) -> str:
        if word[0] in parameters:
            return camel(word[0])
        return pascal(word[0]) if "_" in word[0] or word[0] in ("overlap", "unlimited") else word[0]

    def code(quoted: re.Match[str]) -> str:
        return "<c>" + re.sub(r"\w+", rename, quoted[1]) + "</c>"

    if not doc:
        return ""
    text = re.sub(r"`(.*?)`", code, html.escape(doc, quote=False))
    lines = textwrap.wrap(f"<{tag}>{text}</{tag}>", WIDTH - 12, break_on_hyphens=False)
    return "".join(f"/// {line}\n" for line in lines)


def nested_structs(struct: Struct, kinds: Kinds) -> list[Variable]:
    """C points to these, so the caller lends each a place on its stack."""
    return [m for m in struct.members if m.type in kinds.structs]


def wrapper(call: Call, remarks: str, kinds: Kinds, *, is_method: bool) -> str:
    declared, arguments = [], ["Handle"] * is_method
    before, after = "", ""
    for p in call.parameters:
        kind, name, local = kinds[p.type], camel(p.name), f"c{pascal(p.name)}"
        declared.append(f"{'out ' * p.is_output}{kind.cs} {name}" + f" = default({kind.cs})" * p.has_default)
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
        elif p.copy_bytes:
            arguments.append(f"pins.Pin({name}, {p.copy_bytes.replace('*', ' * ')})")
        else:
            arguments.append(kind.to_native.format(name))

    result = kinds[call.result].to_cs.format(f"Native.{call.c_name}({', '.join(arguments)})")
    body = before + (f"Status status = {result};\n{after}return status;" if after else f"return {result};")
    using = "using (var pins = Pins.Open())"
    if "pins." in body:
        body = block(using, body) if before else f"{using}\n    {body}"

    names = tuple(p.name for p in call.parameters)
    head = xml(call.doc, "summary", names) + xml(remarks, "remarks", names)
    head += f"public {'static ' * (not is_method)}{kinds[call.result].cs} {call.cs_name}"
    if call.is_const and not call.parameters:
        return f"{head} => {result};\n"
    return block(f"{head}({', '.join(declared)})", body)


def object_class(item: Object, kinds: Kinds) -> str:
    stem = f"Native.sl_{snake(item.name)}"
    members = [
        "internal IntPtr Handle;\n",
        block(
            xml("The object and its memory come from `allocator`.")
            + f"public {item.name}(NativeAllocator allocator = default(NativeAllocator))",
            f"IntPtr created;\n{stem}_create(&allocator, &created).ThrowIfFailed();\nHandle = created;",
        ),
        block(
            xml("Frees the native memory, and with it every result. There is no finaliser.") + "public void Dispose()",
            f"{stem}_destroy(Handle);\nHandle = IntPtr.Zero;",
        ),
        *(wrapper(method, "", kinds, is_method=True) for method in item.methods if isinstance(method, Call)),
    ]
    head = f"{xml(item.doc)}public sealed unsafe partial class {item.name} : IDisposable"
    return block(head, "\n".join(members))


def public_type(item: Item, kinds: Kinds) -> str:
    if isinstance(item, Enum):
        return f"{xml(item.doc)}public enum {item.name} {{ {', '.join(map(pascal, item.values))} }}\n"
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
        else:
            mark = "?" * (isinstance(item, Struct) and kind.unset == "nullable")
            fields += f"{xml(m.doc)}public {kind.cs}{mark} {pascal(m.name)};\n"
    return block(f"{xml(item.doc)}public partial struct {item.name}", fields)


def kernel_classes(items: list[Item], kinds: Kinds) -> list[str]:
    """A C++ namespace becomes a class, and a topic's rules the remarks of its kernels."""
    classes: dict[str, list[str]] = {}
    remarks = ""
    for item in items:
        if isinstance(item, Call):
            name = pascal(item.cpp_name.rpartition("::")[0]) or "Kernels"
            classes.setdefault(name, []).append(wrapper(item, remarks, kinds, is_method=False))
        else:
            remarks = item.doc if isinstance(item, Topic) else ""
    return [block(f"public static unsafe partial class {n}", "\n".join(w)) for n, w in classes.items()]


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


def mirror(struct: Struct, kinds: Kinds) -> str:
    fields = "public UIntPtr struct_size;\n"
    for m in struct.members:
        if spacer := kinds.spacer_before(struct, m):
            fields += f"public ulong {spacer};\n"
        fields += f"public {kinds[m.type].native} {m.name};\n"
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


def readers(items: list[Item]) -> str:
    """C# 7 has no pointer to a type parameter, and PtrToStructure makes garbage."""
    names = ["float", "uint", "ulong", *(item.name for item in items if isinstance(item, Record))]
    cases = (f"if (type == typeof({n})) return new Func<IntPtr, {n}>(p => *({n}*)p);\n" for n in names)
    return block("public static Delegate ReaderOf(Type type)", "".join(cases) + "return null;")


def binding(preamble: str, pieces: list[str], items: list[Item], c_headers: str, kinds: Kinds) -> str:
    structs = kinds.structs.values()
    native = [*(mirror(struct, kinds) for struct in structs), readers(items), imports(c_headers, kinds)]
    parts = [
        *map(expand, pieces),
        "// ---- From the table. A member that is not set keeps the default of its C++ twin.\n",
        *(public_type(item, kinds) for item in items),
        *kernel_classes(items, kinds),
        block("sealed unsafe partial class Pins", "\n".join(pin(struct, kinds) for struct in structs)),
        block("static unsafe partial class Native", "\n".join(native)),
    ]
    code = block("namespace Sightlane", "\n".join(part for part in parts if part))
    notice = "// Generated by bindings/generate.py from bindings/table.txt and bindings/pieces. Do not edit.\n"
    return f"{notice}//\n{preamble}\n" + "".join(f"{wrap(line)}\n" for line in code.splitlines())
