// Each refusal has its own cause in C#, in the last failure and in the exception. The sweeps compare many more with C++'s.
using System;
using System.Collections.Generic;
using System.Threading;
using Sightlane;
using static BindingTests;

static class FailureTests
{
    static readonly HashSet<string> causes = new HashSet<string>();
    static readonly Vec2[] position = { new Vec2(0, 0), new Vec2(1, 0), new Vec2(2, 0) };
    static readonly ulong[] ids = { 7, 8, 9 };
    static readonly Targets2 targets = new Targets2 { Position = position };
    static readonly Observers2 guards = new Observers2 { Eye = position, Forward = new Vec2(1, 0), Cone = Cone.FromFovDegrees(90, 5) };

    public static void Run()
    {
        CheckTracker();
        CheckOthers();
        CheckTheBindingsOwn();
        CheckJobs();
        CheckUnsetInputs();
        CheckUp();
        CheckTrackingDefaults();
    }

    /// <summary>The cause holds <c>telling</c>, and the exception has all of the failure.</summary>
    public static void ExpectCause(Status status, string telling, int index = -1, Status expected = Status.InvalidArgument)
    {
        Failure failure = Library.LastFailure;
        Expect(status == expected && failure.Status == expected && failure.Cause.Contains(telling) && failure.Index == index,
            $"'{telling}' at {index}, but got {status} and {failure}");
        SightlaneException thrown = Thrown(status);
        Expect(thrown != null && thrown.Failure.Equals(failure) && thrown.Message.Contains(failure.Cause) &&
            thrown.Message.EndsWith($"(index {index})") == (index != -1), $"the exception for '{telling}'");
    }

    static SightlaneException Thrown(Status status)
    {
        try { status.ThrowIfFailed(); }
        catch (InvalidOperationException error) { return (SightlaneException)error; }
        return null;
    }

    static void ExpectOwnCause(Status status, string telling, int index = -1, Status expected = Status.InvalidArgument)
    {
        ExpectCause(status, telling, index, expected);
        Expect(causes.Add(Library.LastFailure.Cause), $"the cause for '{telling}' is another refusal's");
    }

    static TrackingFrame At(double seconds) => new TrackingFrame { Seconds = seconds, ObserverIds = ids, TargetIds = ids };

    static void CheckTracker()
    {
        using (var tracker = new Tracker2())
        using (var tracker3 = new Tracker3())
        {
            tracker.Update(guards, targets, At(5)).ThrowIfFailed();
            ExpectOwnCause(tracker.Update(guards, targets, At(0)), "seconds");
            TrackingFrame repeated = At(6);
            repeated.ObserverIds = new ulong[] { 7, 8, 7 };
            ExpectOwnCause(tracker.Update(guards, targets, repeated), "observer_ids", 2);
            ExpectOwnCause(tracker.Update(guards, targets, At(6), new TrackingOptions { MemorySeconds = -1 }), "memory_seconds");
            ExpectOwnCause(tracker.Answer(99, MaskSpan.Allocate(0)), "ticket");
            ExpectOwnCause(tracker.ShiftOrigin(new Vec2(float.NaN, 0)), "offset");

            var bytes = new byte[tracker.SavedSize];
            tracker.Save(bytes).ThrowIfFailed();
            ExpectOwnCause(tracker.Load(new Slice<byte>(bytes, 0, bytes.Length - 1)), "short");
            ExpectOwnCause(tracker3.Load(bytes), "dimension");
            bytes[bytes.Length / 2] ^= 1;
            ExpectOwnCause(tracker.Load(bytes), "damaged");

            tracker.Update(guards, targets, At(7)).ThrowIfFailed();
            Expect(Library.LastFailure.Cause.Contains("damaged"), "a call that succeeds leaves the last failure");
            Expect(Thrown(Status.Overlap).Message == Status.Overlap.Describe(), "a status that is not the last failure's");
        }
    }

    static void CheckOthers()
    {
        var data = new float[3];
        ExpectOwnCause(Kernels.Add(new float[2], 1f, data), "length", expected: Status.SizeMismatch);
        ExpectOwnCause(Kernels.Add(new Slice<float>(data, 0, 2), 1f, new Slice<float>(data, 1, 2)), "", expected: Status.Overlap);
        ExpectOwnCause(Library.SetBackend((Backend)99), "backend", expected: Status.UnsupportedBackend);
        using (var sight = new Perception2())
        using (var mesh = new MeshOccluder())
        {
            ExpectOwnCause(sight.Update(guards, targets, new Query { MaxPairs = 1 }), "max_pairs", expected: Status.TooManyPairs);
            ExpectOwnCause(sight.Update(guards, targets, new Query { MaxRays = 0 }), "max_rays");
            ExpectOwnCause(mesh.Set(new Vec3[3], new ushort[] { 0, 3, 2 }), "indices", 1);
            ExpectOwnCause(mesh.Set(new Vec3[3], new uint[0]), "set_triangles");
        }
        try
        {
            new TileFog(new NativeAllocator { Allocate = (IntPtr)1 }).Dispose();
            Expect(false, "half an allocator");
        }
        catch (SightlaneException error) { ExpectOwnCause(error.Failure.Status, "deallocate"); }
    }

    static void CheckTheBindingsOwn()
    {
        var tiles = new TileOccluder();
        var sight = new Perception2();
        var tracker = new Tracker2();
        using (var fog = new TileFog())
            ExpectOwnCause(fog.Update(null, position, position, guards.Cone), "tiles is null; pass a TileOccluder");
        ExpectOwnCause(tracker.CopyFrom(null), "other is null; pass a Tracker2");
        ExpectOwnCause(Library.ForEachRange(null, 1, null), "ForEachRange");
        ExpectOwnCause(Kernels.Length((Vec3In)Strided.Of((IntPtr)16, 8, 2), new float[2]), "stride");

        tiles.Dispose();
        sight.Dispose();
        tracker.Dispose();
        ExpectOwnCause(tracker.Update(guards, targets, At(0)), "Tracker2 has been disposed");
        ExpectOwnCause(Kernels.LineOfSight(position, position, tiles, MaskSpan.Allocate(3)), "TileOccluder has been disposed");
        ExpectOwnCause(Kernels.CountTargets(sight, position, targets, new float[3]), "Perception2 has been disposed");
        ExpectCause(Kernels.Add(new float[2], 1f, new float[3]), "length", expected: Status.SizeMismatch);
    }

    /// <summary>No task runs on the calling thread.</summary>
    sealed class Elsewhere : IExecutor
    {
        public int ThreadCount => 4;

        public void Run(TaskBatch tasks)
        {
            var thread = new Thread(() => { for (int i = 0; i < tasks.Count; ++i) tasks.Run(i); });
            thread.Start();
            thread.Join();
        }
    }

    static void CheckJobs()
    {
        using (var mesh = new MeshOccluder())
            ExpectCause(Library.ForEachRange(new Elsewhere(), 100000,
                range => range.First == 0 ? mesh.Set(new Vec3[3], new uint[] { 0, 1, 9 }) : Status.Ok), "indices", 2);
        ExpectCause(Library.ForEachRange(new Elsewhere(), 100000,
            range => Kernels.LoadStrided(Strided.Of(new double[1]), new float[1])), "doubles");
    }

    static void CheckUnsetInputs()
    {
        using (var sight = new Perception2())
        {
            Func<Observers2, Status> look = observers => sight.Update(observers, targets);
            ExpectOwnCause(look(new Observers2 { Eye = position, Forward = guards.Forward }), "cone");
            ExpectOwnCause(look(new Observers2 { Eye = position, Cone = guards.Cone }), "forward");
            Expect(look(new Observers2 { Eye = position, Forward = guards.Forward, Cone = Cone.SeesNothing }) == Status.Ok, "a given blind cone");
            Expect(look(new Observers2 { Eye = position, Cone = Cone.FromFovDegrees(360, 5) }) == Status.Ok, "no forward, all round");
            var stopped = new Observers2 { Eye = position, Forward = new Vec2(), Cone = guards.Cone };
            Expect(look(stopped) == Status.Ok, "a given zero forward");
            Expect(Kernels.Explain(stopped, targets, 0, 1, out Explanation why) == Status.Ok && why.Reason == SightReason.NoForward, "its reason");

            var enemies = new PairFilter { SeesLayers = 2u };
            ExpectOwnCause(Kernels.CountTargets(sight, position, targets, new float[3], enemies), "layers");
            var layered = new Targets2 { Position = position, Layers = Library.AllLayers };
            Expect(Kernels.CountTargets(sight, position, layered, new float[3], enemies) == Status.Ok, "given layers");
        }
    }

    static void CheckUp()
    {
        Vec3[] corners = { new Vec3(5, 0, 0), new Vec3(5, 1, 0), new Vec3(5, 0, 1) };
        using (var mesh = new MeshOccluder())
        using (var sight = new Perception3())
        {
            var observers = new Observers3 { Eye = new Vec3(), Cone = Cone.FromFovDegrees(360), Occluders = mesh };
            Func<Status> look = () => sight.Update(observers, new Targets3 { Position = corners });
            Expect(mesh.SetTriangles(corners, UpAxis.Z) == Status.Ok && look() == Status.Ok, "an unset up follows the walls");
            observers.Up = new Vec3(0, 0, 1);
            Expect(mesh.Set(corners, new uint[] { 0, 1, 2 }, UpAxis.Z) == Status.Ok && look() == Status.Ok, "z up, with uints");
            Expect(mesh.Set(corners, new ushort[] { 0, 1, 2 }, UpAxis.Z) == Status.Ok && look() == Status.Ok, "z up, with ushorts");
            mesh.SetTriangles(corners).ThrowIfFailed();
            ExpectOwnCause(look(), "up");
        }
    }

    /// <summary>What a guard knows after the update that gains a target at the edge of its cone.</summary>
    static Contact2 FirstGlimpse(TrackingOptions options)
    {
        using (var tracker = new Tracker2())
        {
            tracker.Update(guards, new Targets2 { Position = Vec2Span.Allocate(0) }, new TrackingFrame { ObserverIds = ids }, options).ThrowIfFailed();
            var frame = new TrackingFrame { Seconds = 0.1, ObserverIds = ids, TargetIds = new ulong[] { 1 } };
            tracker.Update(guards, new Targets2 { Position = new Vec2(1, 0.99f) }, frame, options).ThrowIfFailed();
            return tracker.Contact(ids[0], 1).Value;
        }
    }

    static void CheckTrackingDefaults()
    {
        Contact2 usual = FirstGlimpse(default(TrackingOptions));
        Expect(new TrackingOptions().FillOnGain && usual.Awareness > 0 &&
            usual == FirstGlimpse(new TrackingOptions { FillOnGain = true, EdgeVisibility = 0.25f }), "the meter's defaults");
        Expect(FirstGlimpse(new TrackingOptions { FillOnGain = false }).Awareness == 0, "FillOnGain turned off");
        Expect(FirstGlimpse(new TrackingOptions { EdgeVisibility = 0 }).Visibility < usual.Visibility / 4, "EdgeVisibility turned off");
    }
}
