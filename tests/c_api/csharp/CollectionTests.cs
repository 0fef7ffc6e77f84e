// A game's own collections as arguments: lists, ints for indices and ids, and bools for tiles and masks.
using System;
using System.Collections.Generic;
using System.Linq;
using Sightlane;
using static BindingTests;

static class CollectionTests
{
    public static void Run()
    {
        CheckLists();
        CheckListsThatChange();
        CheckCones();
        CheckIndices();
        CheckIds();
        CheckBools();
    }

    static bool Refused(Status status, string cause, int index) =>
        status == Status.InvalidArgument && Library.LastFailure.Cause.Contains(cause) && Library.LastFailure.Index == index;

    static void CheckLists()
    {
        var lengths = new List<float>(9) { 0, 0 };
        Expect(Kernels.Length(new List<Vec2>(9) { new Vec2(3, 4), new Vec2(0, 2) }, lengths) == Status.Ok &&
            Kernels.Add(lengths, 1, lengths) == Status.Ok && lengths.SequenceEqual(new[] { 6f, 3 }), "lists with room to spare, in and out");
        Expect(Kernels.Length((List<Vec2>)null, lengths) == Status.SizeMismatch && Kernels.Add((List<float>)null, 1, new float[0]) == Status.Ok,
            "a null list is empty");
        Expect(Kernels.Length((Vec2In)Strided.Of(new List<Vec3> { new Vec3(), new Vec3() }), lengths) == Status.InvalidArgument,
            "a list of vectors of another dimension");
    }

    static void CheckListsThatChange()
    {
        var position = new List<Vec2>();
        var radius = new List<float>();
        var layers = new List<int>();
        var ids = new List<long>();
        var awake = new List<bool>();
        var observers = new Observers2 { Eye = position, Cone = Cone.FromFovDegrees(360), Self = Self.SameIndex, Where = awake };
        var targets = new Targets2 { Position = position, Radius = radius, Layers = layers };
        var frame = new TrackingFrame { ObserverIds = ids, TargetIds = ids };
        var placements = new Placements2 { Position = position, Scale = radius };
        using (var tracker = new Tracker2())
        using (var shapes = new ShapeOccluder2())
            foreach (int count in new[] { 3, 70, 2 })
            {
                position.Clear(); radius.Clear(); layers.Clear(); ids.Clear(); awake.Clear();
                for (int i = 0; i < count; ++i)
                {
                    position.Add(new Vec2(i, 0)); radius.Add(0.25f); layers.Add(-1); ids.Add(i); awake.Add(i > 0);
                }
                Expect(tracker.Update(observers, targets, frame) == Status.Ok && tracker.PairCount == (count - 1) * (count - 1) &&
                    shapes.Set(Shape2.Circle(1), placements) == Status.Ok && shapes.Size == count, $"kept structs, whose lists now hold {count}");
                long start = GC.GetAllocatedBytesForCurrentThread();
                Expect(tracker.Update(observers, targets, frame) == Status.Ok && GC.GetAllocatedBytesForCurrentThread() == start, "lists make no garbage");
            }
    }

    static void CheckCones()
    {
        var cones = new List<Cone> { Cone.FromFovDegrees(90, 1), Cone.FromFovDegrees(90, 3) };
        Vec2 eye = new Vec2(0, 0), ahead = new Vec2(2, 0);
        MaskSpan sees = MaskSpan.Allocate(2);
        Expect(Kernels.InCone(eye, ahead, cones, ahead, sees) == Status.Ok && !sees[0] && sees[1], "a list of cones");
        cones[1] = Cone.FromFovDegrees(400);
        Expect(Refused(Kernels.InCone(eye, ahead, cones.ToArray(), ahead, sees), "cone", 1) && sees[1], "an invalid cone in an array");
    }

    static void CheckIndices()
    {
        float[] source = { 10, 20, 30 }, output = { 0, 0 };
        Expect(Kernels.GatherOr(source, new List<int> { 2, -1 }, 5, output) == Status.Ok && output[0] == 30 && output[1] == 5, "-1 is no index");
        Expect(Refused(Kernels.GatherOr(source, new[] { 0, -2 }, 5, output), "indices", 1) && output[0] == 30, "any other negative index");
        var chosen = new int[2];
        int minusTwo = -2;
        byte narrow = 3;
        Expect(Kernels.Select(new[] { true, false }, minusTwo, narrow, chosen) == Status.Ok && chosen[0] == -2 && chosen[1] == 3, "single integers");

        var corners = new List<Vec3> { new Vec3(1, -1, -1), new Vec3(1, 1, -1), new Vec3(1, 0, 1) };
        using (var mesh = new MeshOccluder())
        {
            Expect(mesh.Set(corners, new List<ushort> { 0, 0, 0, 0, 1, 2 }) == Status.Ok, "a list of 16-bit indices");
            Expect(Refused(mesh.Set(corners, new[] { 0, 1, -1 }), "ind", 2), "a mesh's negative index");
            var ends = new[] { new Vec3(2, 0, 0), new Vec3(-2, 0, 0) };
            Expect(Kernels.CastRays(new Vec3(), ends, mesh, output, new CastOptions3 { Element = chosen }) == Status.Ok &&
                chosen[0] == 1 && chosen[1] == -1, "an int[] as a member that is written");
        }
        using (var sight = new Perception3())
            Expect(sight.Update(new Observers3 { Eye = corners, Cone = Cone.FromFovDegrees(360), Self = new[] { 0, -1, -5 } },
                new Targets3 { Position = corners }) == Status.Ok && sight.PairCount == 8, "a negative self skips nothing");
    }

    static Status Track(Tracker2 tracker, AgentIds ids) => tracker.Update(
        new Observers2 { Eye = new Vec2[2], Cone = Cone.FromFovDegrees(360), Self = Self.SameIndex },
        new Targets2 { Position = new Vec2[2] }, new TrackingFrame { ObserverIds = ids, TargetIds = ids });

    static void CheckIds()
    {
        using (var tracker = new Tracker2())
        {
            int[] ids = { 5, -3 };
            Expect(Track(tracker, ids) == Status.Ok && tracker.Gained.Select(e => (int)e.Observer).SequenceEqual(ids), "int ids come back by a cast");
            Expect(tracker.Contact(tracker.Gained[0].Observer, ids[1]) != null && tracker.ContactCount(ids[1]) == 1, "an int id in a look-up");
            foreach (AgentIds same in new AgentIds[] { ids.ToList(), new long[] { 5, -3 }, new List<ulong> { 5, ulong.MaxValue - 2 } })
                Expect(Track(tracker, same) == Status.Ok && tracker.Gained.IsEmpty && tracker.Lost.IsEmpty, "the same ids in another type");
            Expect(Track(tracker, new[] { 5u, uint.MaxValue - 2 }) == Status.Ok && tracker.Gained[0].Target == uint.MaxValue - 2, "a uint id is not negative");
            Expect(tracker.ForgetTarget(ids[1]) == Status.Ok && Track(tracker, new[] { 5, 6 }) == Status.Ok && tracker.Contact(5, -3) == null,
                "an int id is forgotten");
            Expect(new Stimulus2(5, -3, new Vec2(1, 2), 0.5f, 4) == new Stimulus2
                { Observer = 5, Target = ulong.MaxValue - 2, Position = new Vec2(1, 2), Amount = 0.5f, AgeSeconds = 4 }, "int ids in a stimulus");
            Expect(Refused(Track(tracker, new[] { -1, -1 }), "twice", 1), "a repeated int id");
            Expect(Track(tracker, new Slice<int>(IntPtr.Zero, 2)) == Status.InvalidArgument, "int ids at null");
        }
    }

    static void CheckBools()
    {
        using (var tiles = new TileOccluder())
        {
            Expect(tiles.Set(new GroundGrid(2, 2), new[] { false, false, true, false }) == Status.Ok &&
                tiles.Solid(0, 1) && !tiles.Solid(1, 0), "bools as tiles");
            Expect(tiles.Set(new GroundGrid(2, 2), new List<bool> { true }) == Status.SizeMismatch, "too few bools");
        }
        // The second mask gets the buffer of the first, and must not keep its bits.
        foreach (int period in new[] { 1, 3 })
        {
            bool[] bools = Enumerable.Range(0, 130).Select(i => i % period == 0).ToArray();
            MaskSpan others = MaskSpan.Allocate(130);
            Expect(Kernels.MaskNot(bools, others) == Status.Ok && others.SequenceEqual(Enumerable.Range(0, 130).Where(i => !bools[i])), "bools as a mask");
        }
        Expect(Kernels.MaskNot(new Slice<bool>(IntPtr.Zero, 2), MaskSpan.Allocate(2)) == Status.InvalidArgument, "bools at null");
    }
}
