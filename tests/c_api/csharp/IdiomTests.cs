// What a C# programmer expects to be able to write, as far as C# 7 goes. tests/consumers/dotnet has the rest.
using System;
using System.Collections.Generic;
using System.Linq;
using Sightlane;
using static BindingTests;

static class IdiomTests
{
    public static void Run()
    {
        CheckCollections();
        CheckEquality();
        CheckArraysOfVectors();
        CheckLists();
    }

    static void CheckCollections()
    {
        Vec2Span position = Vec2Span.Allocate(3);
        position[1] = new Vec2(3, 4);
        Expect(position.Length == 3 && position.ToArray()[1] == new Vec2(3, 4) && position.Sum(v => v.Y) == 4, "vectors as a collection");
        MaskSpan mask = MaskSpan.Allocate(3);
        mask[2] = true;
        Expect(mask.Length == 3 && mask.SequenceEqual(new[] { 2 }), "a mask as its set indices");

        int[] indices = { 7, 7, 7 };
        var names = new List<string> { "a", "b", "c" };
        Expect(Kernels.ToIndices(mask, indices.AsUInts(), out int count) == Status.Ok && names[indices[0]] == "c", "indices into an int[]");
        Slice<uint> part = new ArraySegment<uint>(new[] { 5u, 1u, Library.NoIndex }, 1, 2);
        Expect(part.AsInts().ToArray().SequenceEqual(new[] { 1, -1 }) && !part.IsEmpty, "indices as ints");
        var gone = new SightEvent { ObserverIndex = 2, TargetIndex = Library.NoIndex };
        Expect(gone.ObserverIndexAsInt == 2 && gone.TargetIndexAsInt == -1, "an event's indices as ints");
    }

    static void CheckEquality()
    {
        var nan = new Vec3(float.NaN, 0, 0);
        Vec3 same = nan;
        Expect(new Vec3(1, 2, 3) == new Vec3(1, 2, 3) && new Vec3(1, 2, 3) != new Vec3(1, 2, 4) && nan != same && nan.Equals(same), "vectors");
        Expect(Cone.FromCosine(0.5f, 2) == Cone.FromCosine(0.5f, 2) && Cone.FromCosine(0.5f, 2) != Cone.FromCosine(0.5f, 2).WithNearRadius(1), "cones");
        Expect(new GroundGrid { Width = 2, Height = 3 } == new GroundGrid(2, 3, cellSize: 1), "a grid's default cell size");
        Expect(new HashSet<SightEvent> { new SightEvent { Target = 1 }, new SightEvent { Target = 1 }, new SightEvent() }.Count == 2, "events in a set");
        Expect(new Vec2(1, 2).ToString() == "Vec2 { X = 1, Y = 2 }", "a vector as text");
    }

    struct Body { public bool Awake; public Vec2 Position; }

    static void CheckArraysOfVectors()
    {
        var lengths = new float[2];
        Expect(Kernels.Distance(new[] { new Vec2(4, 4), new Vec2(0, 3) }, new[] { new Vec2(1, 0), new Vec2(0, 1) }, lengths) == Status.Ok &&
            lengths[0] == 5 && lengths[1] == 2, "two arrays of vectors in one call");
        var bodies = new[] { new Body { Awake = true }, new Body { Position = new Vec2(6, 8) } };
        Expect(Kernels.Length((Vec2In)Strided.Of(bodies, 4), lengths) == Status.Ok && lengths[1] == 10, "a member of a struct that holds a bool");
        Expect(Kernels.Length((Vec3In)Strided.Of(bodies, 4), lengths) == Status.InvalidArgument, "a member that is too narrow");
        Expect(Kernels.Length(new Vec2[0], new float[0]) == Status.Ok, "no vectors");
        using (var doors = new SegmentOccluder())
            Expect(doors.Set(new Vec2(0, 0), new Vec2(1, 0)) == Status.Ok && doors.Size == 1, "one value where an array is due");
    }

    static void CheckLists()
    {
        var list = new Occluders2();
        Physics[] each = Enumerable.Range(1, Library.MaxOccluders).Select(i => new Physics { Period = 100 + i }).ToArray();
        foreach (Physics physics in each)
            list.Add(physics);
        Expect(list.SequenceEqual(each) && Kernels.LineOfSight(new Vec2(1, 0), new Vec2(2, 0), list, MaskSpan.Allocate(1)) == Status.Ok, "a full list");
        ExpectThrow<ArgumentException>(() => { list.Add(each[0]); return null; }, "a ninth occluder");
        ExpectThrow<ArgumentException>(() => new Occluders2 { null }, "a null occluder");
    }
}
