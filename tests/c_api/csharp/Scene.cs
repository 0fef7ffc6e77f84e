// A copy of kernel_calls.hpp's Memory, and the arguments that its `call` makes from it, under the same names.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading.Tasks;
using Sightlane;

/// <summary>kernel_calls.hpp's physics.</summary>
sealed class Physics : IOccluder2, IOccluder3
{
    public int Period;

    public static object List(int d)
    {
        Physics a = new Physics { Period = 5 }, b = new Physics { Period = 7 };
        return d == 2 ? (object)new Occluders2 { a, b } : new Occluders3 { a, b };
    }

    public void Test(RayBlock2 rays, MaskSpan clear) => Test(rays.From.X, rays.To.Y, rays.Observer, rays.Target, clear);
    public void Test(RayBlock3 rays, MaskSpan clear) => Test(rays.From.X, rays.To.Y, rays.Observer, rays.Target, clear);

    void Test(Slice<float> fromX, Slice<float> toY, Slice<int> observer, Slice<int> target, MaskSpan clear)
    {
        for (int i = 0; i < clear.Length; ++i)
            if (fromX[i] < 0 && toY[i] > 0 || (observer[i] + 2 * target[i]) % Period == 0)
                clear[i] = false;
    }
}

sealed class PoolExecutor : IExecutor
{
    public int Batches;
    public int ThreadCount => 4;

    public void Run(TaskBatch tasks)
    {
        ++Batches;
        Parallel.For(0, tasks.Count, tasks.Run);
    }
}

sealed unsafe class Scene
{
    public const int Most = 131;

    public int Count = Most, Singles;
    public bool Options, ShortOutput;

    readonly byte[] before;
    readonly Dictionary<string, int> offsets;
    readonly byte* memory;
    readonly Perception2 sight = new Perception2();
    readonly ShapeOccluder2 shapes2 = new ShapeOccluder2();
    readonly ShapeOccluder3 shapes3 = new ShapeOccluder3();

    public Scene(string[][] answers)
    {
        before = answers.Single(line => line[0] == "memory").Skip(1).Select(byte.Parse).ToArray();
        offsets = answers.Where(line => line[0] == "field").ToDictionary(line => line[1], line => int.Parse(line[2]));
        memory = (byte*)Marshal.AllocHGlobal(before.Length);
        Reset();
    }

    public void Reset() => Marshal.Copy(before, 0, (IntPtr)memory, before.Length);

    public ulong Hash()
    {
        ulong hash = 0;
        for (int i = 0; i < before.Length; ++i)
            hash = unchecked((hash ^ memory[i]) * 0x100000001b3);
        return hash;
    }

    public IntPtr At(string field, int bytes = 0) => (IntPtr)(memory + offsets[field] + bytes);
    public Slice<float> Floats(string field, int row, int n) => new Slice<float>(At(field, row * (Most + 1) * 4), n);
    public Slice<uint> Indices(int n) => new Slice<uint>(At("indices"), n);
    public MaskSpan Mask(int k, int n) => new MaskSpan(new Slice<ulong>(At("masks", k * 24), 3), n);

    static Type Named(string name) => Type.GetType("Sightlane." + name, true);

    /// <summary>A Vec2Span, a Vec3Span or a QuatSpan.</summary>
    public object Vectors(int d, string field, int firstRow, int n) => Activator.CreateInstance(
        Named(d == 4 ? "QuatSpan" : $"Vec{d}Span"),
        Enumerable.Range(firstRow, d).Select(row => (object)Floats(field, row, n)).ToArray());

    /// <summary>The implicit conversion that the compiler would choose.</summary>
    public static object Convert(object value, Type type) =>
        type.GetMethods().SingleOrDefault(m => m.Name == "op_Implicit" && m.ReturnType == type &&
            m.GetParameters()[0].ParameterType == value.GetType())?.Invoke(null, new[] { value }) ?? value;

    /// <summary>The arguments as the method takes them, or null if it does not. A null stands for an output.</summary>
    public static object[] Fit(MethodInfo method, object[] arguments)
    {
        Type[] types = method.GetParameters().Select(p => p.IsOut ? p.ParameterType.GetElementType() : p.ParameterType).ToArray();
        object[] fitted = arguments.Zip(types, (value, type) => value == null ? null : Convert(value, type)).ToArray();
        bool fits = types.Length == arguments.Length && fitted.Zip(types, (value, type) => value == null || type.IsInstanceOfType(value)).All(x => x);
        return fits ? fitted : null;
    }

    /// <summary>Sets members of a boxed struct, from names and values in turn. Those that only 3D has are passed over.</summary>
    public static object With(object target, params object[] members)
    {
        for (int i = 0; i < members.Length; i += 2)
        {
            FieldInfo field = target.GetType().GetField((string)members[i]);
            if (field == null && target.GetType().Name.EndsWith("2"))
                continue;
            field.SetValue(target, Convert(members[i + 1], Nullable.GetUnderlyingType(field.FieldType) ?? field.FieldType));
        }
        return target;
    }

    public static object New(string type, params object[] members) => With(Activator.CreateInstance(Named(type)), members);

    bool One(int k) => (Singles >> k & 1) != 0;

    FloatIn Real(int k) => One(k) ? (FloatIn)Floats("inputs", 4 * k + 3, 1)[0] : Floats("inputs", 4 * k + 3, Count);

    object Vec(int d, int k, bool one)
    {
        object span = Vectors(d, "inputs", 4 * k, one ? 1 : Count);
        return Convert(one ? span.GetType().GetProperty("Item").GetValue(span, new object[] { 0 }) : span,
            Named(d == 4 ? "QuatIn" : $"Vec{d}In"));
    }

    object Vec(int d, int k) => Vec(d, k, One(k));

    /// <summary>kernel_calls.hpp's Shapes.</summary>
    object Shapes(int d)
    {
        object placements = New("Placements" + d, "Kind", new uint[] { 0, 0, 1, 0 }, "Position", Vectors(d, "inputs", 16, 4));
        (d == 2
            ? shapes2.Set(new[] { Shape2.Capsule(0.5f, 2), Shape2.Capsule(9, 20).WithSightDepth(6) }, (Placements2)placements)
            : shapes3.Set(new[] { Shape3.Capsule(0.5f, 2), Shape3.Capsule(9, 20).WithSightDepth(6) }, (Placements3)placements)).ThrowIfFailed();
        return d == 2 ? (object)(Occluders2)shapes2 : (Occluders3)shapes3;
    }

    object IfOptions(object target, params object[] members) => Options ? With(target, members) : target;

    /// <summary>An output that is one number is given as its starting value.</summary>
    public object Argument(string name)
    {
        int size = ShortOutput ? Count - 1 : Count;
        int k = name.EndsWith("]") ? name[name.Length - 2] - '0' : 0;
        int d = name.Split('[')[0].Contains("2") ? 2 : 3;
        switch (new string(name.Where(c => char.IsLetter(c) || c == '_').ToArray()))
        {
            case "real": return Real(k);
            case "vec": return Vec(d, k);
            case "quat": return Vec(4, 3, One(0));
            case "mask": return Mask(k, Count);
            case "cone":
                return One(0) ? (ConeIn)Cone.FromCosine(0.2f, 3) : new ConeSpan((Vec3Span)Vectors(3, "cones", 0, Count));
            case "indices": return Indices(Count);
            case "some_indices": return new Slice<uint>(At("some_indices"), Count);
            case "pairs":
                sight.Update(new Observers2 { Eye = (Vec2In)Vec(2, 0, false), Cone = Cone.FromCosine(-1, 2) },
                    new Targets2 { Position = (Vec2In)Vec(2, 1, false) }).ThrowIfFailed();
                return (PairView)sight;
            case "targets": return IfOptions(New("Targets" + d, "Position", Vec(d, 1)), "Layers", Argument("integers"));
            case "visibility_options": return IfOptions(new VisibilityOptions(), "EdgeVisibility", 0.5f, "TargetRadius", Real(5));
            case "pair_filter": return IfOptions(new PairFilter(), "SeesLayers", 6u, "Range", Real(3), "Where", Mask(1, Count));
            case "integers": return One(0) ? (Uint32In)7u : Indices(Count);
            case "nine": return (Uint32In)9u;
            case "occluders": return Physics.List(d);
            case "shapes": return Shapes(d);
            case "cast_options":
                return IfOptions(New("CastOptions" + d),
                    "Normal", Argument($"vec{d}_out"), "Occluder", Argument("uint32_out"), "Element", Argument("some_indices"));
            case "executor": return new PoolExecutor();
            case "comparison": return Comparison.Greater;
            case "origin": return d == 2 ? (object)new Origin2(1, 2) : new Origin3(1, 2, 3);
            case "strided_view": return Strided.Of(At("structs"), 24, Count);
            case "strided_cones": return Strided.Of(new Slice<Cone>(At("whole_cones"), Count));
            case "real_out": return Floats("outputs", 3, size);
            case "vec_out": return Vectors(d, "outputs", 0, size);
            case "quat_out": return Vectors(4, "outputs", 0, size);
            case "cones_out": return new ConeSpan((Vec3Span)Vectors(3, "outputs", 0, size));
            case "mask_out": return Mask(2, size);
            case "uint_out": return new Slice<uint>(At("chosen"), size);
            case "strided_out": return Strided.Of(At("structs"), 24, size);
            case "choice": return 0u;
            case "found": return 0;
            case "steer_options": return IfOptions(new SteerOptions(), "Where", Mask(1, Count));
            case "move_options": return IfOptions(new MoveOptions(), "Where", Mask(1, Count), "Arrived", Mask(2, size));
            case "rotate_options": return IfOptions(new RotateOptions(), "Where", Mask(1, Count), "Up", Vec(3, 5));
            case "prompt_options":
                return IfOptions(new PromptOptions(), "Prefer", Prefer.Nearest, "Current", 5u, "Margin", 0.5f);
            case "view_options":
                return IfOptions(New("ViewOptions" + d), "TargetRadius", Real(5), "VerticalFovDegrees", Real(6), "Up", Vec(3, 5));
            case "sphere_trigger":
                return IfOptions(New("SphereTrigger" + d, "Forward", Vec(d, 4), "Radius", Real(4)), "Center", Vec(d, 7));
            case "box_trigger":
                return IfOptions(
                    New("BoxTrigger" + d, "Forward", Vec(d, 4), "HalfDepth", Real(4), "HalfWidth", Real(5), "HalfHeight", Real(6)),
                    "Center", Vec(d, 7), "Up", Vec(3, 5));
            case "gate":
                return IfOptions(New("Gate" + d, "Forward", Vec(d, 4)),
                    "Center", Vec(d, 7), "HalfWidth", Real(5), "HalfHeight", Real(6), "Up", Vec(3, 5));
        }
        throw new ArgumentException("kernels.inc has an argument that Scene.cs cannot make: " + name);
    }
}
