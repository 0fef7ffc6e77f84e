// A strided copy is held to the type and the dimension of its member.
using System;
using System.Runtime.InteropServices;
using Sightlane;
using static BindingTests;
using static FailureTests;

#pragma warning disable 169, 649 // The fields are only copied.

static class StridedTests
{
    struct UnityVector3 { public float x, y, z; }
    struct PropertyVector3 { public float X { get; } public float Y { get; } public float Z { get; } }
    struct DoubleVector3 { public double X, Y, Z; }
    struct Flat { public int Id; float m_X, m_Y, m_Z; public float Speed; }
    struct Body3 { public bool Awake; public char Letter; public readonly UnityVector3 Position; public float Speed; }
    struct Body2 { public Vec2 Position; public float Z, Speed; }
    struct Mover2 { public Vec2 Position; public float Speed; }
    struct Unit { public float X, Y, Health; }
    enum Team : uint { Red }
    struct Member { public Team Team; public int Score; public short Ammo, Armour; public IntPtr Handle; public int? Target; }
    [StructLayout(LayoutKind.Sequential, Pack = 1)] struct Packed { public byte Kind; public Vec2 Position; }
    [StructLayout(LayoutKind.Explicit)] struct Union { [FieldOffset(0)] public float Real; [FieldOffset(0)] public uint Bits; }
    unsafe struct Matrix { public fixed float M[16]; }

    static readonly Vec2Span two = Vec2Span.Allocate(1);
    static readonly Vec3Span three = Vec3Span.Allocate(1);
    static readonly float[] real = new float[1];
    static readonly uint[] integer = new uint[1];

    static Strided One<T>(int offsetBytes = 0, int elementBytes = 0) where T : struct => Strided.Of(new T[1], offsetBytes, elementBytes);

    public static void Run()
    {
        CheckDimensions();
        CheckTypes();
    }

    static void CheckDimensions()
    {
        Strided[] vectors = { One<Vec3>(), One<UnityVector3>(), One<PropertyVector3>(), One<Flat>(4), One<Body3>(4), One<Body3>(4, 12) };
        foreach (Strided member in vectors)
        {
            ExpectCause(Kernels.Length((Vec2In)member, real), "drop z");
            ExpectCause(Kernels.LoadStrided(member, two), "drop z");
            ExpectCause(Kernels.StoreStrided(two, member), "drop z");
            Expect(Kernels.LoadStrided(member, three) == Status.Ok && Kernels.LoadStrided(member, real) == Status.Ok, "a 3D vector, and its x");
        }
        using (var sight = new Perception2())
            ExpectCause(sight.Update(new Observers2 { Eye = new Vec2(), Cone = Cone.FromFovDegrees(360) }, new Targets2 { Position = One<Vec3>() }), "drop z");
        ExpectCause(Kernels.LoadRelative(One<DoubleVector3>(), new Origin2(), two), "drop z");
        ExpectCause(Kernels.LoadStrided(One<Quat>(), three), "drop w");
        ExpectCause(Kernels.LoadStrided(One<Mover2>(), three), "too few components");
        ExpectCause(Kernels.LoadStrided(One<Body3>(4), QuatSpan.Allocate(1)), "too few components");
        ExpectCause(Kernels.LoadStrided(One<Vec2>(), three), "struct ends");
        ExpectCause(Kernels.LoadStrided(One<Unit>(0, 8), three), "elementBytes");

        Vec3[] points = { new Vec3(1, 2, 3) };
        Expect(Kernels.StoreStrided(new Vec2(8, 9), Strided.Of(points)) != Status.Ok && points[0] == new Vec3(1, 2, 3), "a refused store writes nothing");
        Expect(Kernels.LoadStrided(Strided.Of(points, elementBytes: 8), two) == Status.Ok && two[0] == new Vec2(1, 2), "x and y, when they are meant");
        foreach (Strided member in new[] { One<Unit>(), One<Body2>(), One<Mover2>(), One<Packed>(1), One<Matrix>(48) })
            Expect(Kernels.LoadStrided(member, two) == Status.Ok, "a 2D vector among other members");
    }

    static void CheckTypes()
    {
        ExpectCause(Kernels.Length((Vec3In)One<DoubleVector3>(), real), "doubles where floats");
        ExpectCause(Kernels.StoreStrided(three, One<DoubleVector3>()), "doubles where floats");
        ExpectCause(Kernels.LoadStrided(One<double>(), two), "doubles where floats");
        ExpectCause(Kernels.LoadRelative(One<Quat>(), new Origin2(), two), "takes doubles");
        ExpectCause(Kernels.LoadStrided(One<Member>(4), real), "other than floats");
        ExpectCause(Kernels.LoadStrided(One<Body3>(), three), "other than floats");
        ExpectCause(Kernels.LoadStrided(One<Member>(8), integer), "32-bit integers");
        ExpectCause(Kernels.StoreStridedUint32(integer, One<Unit>()), "32-bit integers");
        ExpectCause(Kernels.LoadStrided(One<Packed>(2), real), "inside a number");

        DoubleVector3[] far = { new DoubleVector3 { X = 1e9 + 1, Y = 2, Z = 3 } };
        Expect(Kernels.LoadRelative(Strided.Of(far), new Origin3(1e9, 0, 0), three) == Status.Ok && three[0] == new Vec3(1, 2, 3), "doubles, relative");
        foreach (Strided member in new[] { One<Member>(), One<Member>(4), One<Union>() })
            Expect(Kernels.LoadStrided(member, integer) == Status.Ok, "an enum, an int and a union as uints");
        Expect(Kernels.LoadStrided(One<Union>(), real) == Status.Ok, "a union as floats");
    }
}
