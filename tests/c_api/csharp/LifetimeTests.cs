// Safe code cannot reach freed memory, an object that is dropped is freed, and callbacks may throw.
using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Sightlane;
using static BindingTests;

static class LifetimeTests
{
    static readonly Vec2[] position = { new Vec2(0, 0), new Vec2(3, 0) };
    static readonly Targets2 targets = new Targets2 { Position = position };
    static Observers2 Observers => new Observers2 { Eye = position, Forward = new Vec2(1, 0), Cone = Cone.FromFovDegrees(90), Self = Self.SameIndex };

    public static void Run()
    {
        CheckResults();
        CheckTrackerResults();
        CheckDroppedObjects();
        CheckCallbacks();
        CheckThrowingOnThreads();
    }

    static void CheckResults()
    {
        var sight = new Perception2();
        sight.Update(Observers, targets).ThrowIfFailed();
        Slice<uint> row = sight.TargetsOf(0);
        sight.ObserversOf(1, out Slice<uint> seers).ThrowIfFailed();
        Expect(sight.Update(Observers, targets, new Query { MaxPairs = 0 }) == Status.TooManyPairs && row[0] == 1, "a result outlives a failed update");

        sight.Update(Observers, targets).ThrowIfFailed();
        ExpectThrow<InvalidOperationException>(() => row[0], "a stale row");
        ExpectThrow<InvalidOperationException>(() => seers[0], "a stale output");
        ExpectThrow<InvalidOperationException>(() => row.Subspan(0, 1).AsInts()[0], "what is made from a stale row");
        ExpectThrow<InvalidOperationException>(() => Kernels.Gather(1f, row, new float[1]), "a stale row as an input");
        ExpectThrow<InvalidOperationException>(() => Kernels.LoadStrided(Strided.Of(row), new uint[1]), "a stale row by stride");

        row = sight.TargetsOf(0);
        uint[] kept = row.ToArray();
        sight.Dispose();
        ExpectThrow<ObjectDisposedException>(() => row[0], "a row of a disposed object");
        ExpectThrow<ObjectDisposedException>(() => row.Any(), "foreach over it");
        Expect(kept[0] == 1, "a copy outlives the object");
    }

    static void CheckTrackerResults()
    {
        ulong[] ids = { 1, 2 };
        var frame = new TrackingFrame { ObserverIds = ids, TargetIds = ids };
        using (Tracker2 tracker = new Tracker2(), empty = new Tracker2())
        {
            tracker.Update(Observers, targets, frame, new TrackingOptions { Occlusion = true }).ThrowIfFailed();
            Rays2 rays = tracker.Rays;
            tracker.Answer(rays.Ticket, new MaskSpan(new ulong[] { 1 }, 1)).ThrowIfFailed();
            Expect(rays.To[0].X == 3, "rays outlive their answer");
            tracker.Update(Observers, targets, frame, new TrackingOptions { Occlusion = true }).ThrowIfFailed();
            ExpectThrow<InvalidOperationException>(() => rays.To[0], "stale rays");
            Expect(tracker.CopyFrom(tracker) == Status.Ok, "a copy from itself");
            Slice<SightEvent> gained = tracker.Gained;
            tracker.CopyFrom(empty).ThrowIfFailed();
            ExpectThrow<InvalidOperationException>(() => gained[0], "events from before a copy");
            var saved = new byte[tracker.SavedSize];
            tracker.Save(saved).ThrowIfFailed();
            gained = tracker.Gained;
            tracker.Load(saved).ThrowIfFailed();
            ExpectThrow<InvalidOperationException>(() => gained.ToArray(), "events from before a load");
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Slice<uint> RowOfADroppedObject(Vec2[] crowd)
    {
        var sight = new Perception2();
        sight.Update(new Observers2 { Eye = crowd, Cone = Cone.FromFovDegrees(360) }, new Targets2 { Position = crowd }, new Query { Sorted = true }).ThrowIfFailed();
        return sight.TargetsOf(0);
    }

    static void CheckDroppedObjects()
    {
        var crowd = new Vec2[500];
        Slice<uint> kept = RowOfADroppedObject(crowd);
        long before = Process.GetCurrentProcess().WorkingSet64;
        for (int i = 1; i <= 100; ++i)
        {
            RowOfADroppedObject(crowd);
            if (i % 5 != 0)
                continue;
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        long grown = Process.GetCurrentProcess().WorkingSet64 - before;
        Expect(before > 0 && grown < 50 << 20, $"100 dropped objects of at least 1 MB each hold {grown >> 20} MB");
        Expect(kept[499] == 499, "a result keeps its object alive");
    }

    sealed class Callback : IOccluder2
    {
        readonly Action<RayBlock2, MaskSpan> test;
        public Callback(Action<RayBlock2, MaskSpan> test) { this.test = test; }
        public void Test(RayBlock2 rays, MaskSpan clear) => test(rays, clear);
    }

    static Status Look(IOccluder2 walls, MaskSpan clear) => Kernels.LineOfSight(new Vec2(-1, 0.5f), position, new Occluders2 { walls }, clear);

    static void CheckCallbacks()
    {
        MaskSpan clear = MaskSpan.Allocate(2), keptMask = clear;
        var keptRays = new RayBlock2();
        Expect(Look(new Callback((rays, mask) => { keptRays = rays; keptMask = mask; }), clear) == Status.Ok && clear.All(), "a callback that blocks nothing");
        ExpectThrow<InvalidOperationException>(() => keptRays.From[0], "rays that outlive their callback");
        ExpectThrow<InvalidOperationException>(() => keptMask[0] = false, "a mask that outlives its callback");

        ExpectThrow<FormatException>(() => Look(new Callback((rays, mask) => { throw new FormatException(); }), clear), "a callback's exception");
        Expect(!clear.Any(), "the rays of a callback that threw are blocked");

        var tiles = new TileOccluder();
        tiles.Set(new GroundGrid { Width = 2, Height = 1 }, new byte[] { 0, 1 }).ThrowIfFailed();
        Expect(Look(new Callback(((IOccluder2)tiles).Test), clear) == Status.Ok && clear[0] && !clear[1], "a callback that asks a built-in kind");
        var disposeFirst = new Occluders2 { new Callback((rays, mask) => tiles.Dispose()), tiles };
        clear = MaskSpan.Allocate(2);
        Expect(Kernels.LineOfSight(new Vec2(-1, 0.5f), position, disposeFirst, clear) == Status.Ok && clear[0] && !clear[1], "walls that are disposed during a call");
        Expect(Look(tiles, clear) == Status.InvalidArgument, "disposed walls");
    }

    sealed class Pool : IExecutor
    {
        public TaskBatch Last;
        public int ThreadCount => 4;
        public void Run(TaskBatch tasks) => Parallel.For(0, (Last = tasks).Count, tasks.Run);
    }

    static void CheckThrowingOnThreads()
    {
        Vec2[] crowd = Enumerable.Range(0, 3000).Select(i => new Vec2(i % 60, i / 60)).ToArray();
        var observers = new Observers2 { Eye = crowd, Cone = Cone.FromFovDegrees(360, 2), Self = Self.SameIndex };
        var pool = new Pool();
        using (var sight = new Perception2())
        {
            Func<object> update = () => sight.Update(observers, new Targets2 { Position = crowd }, new Query { Executor = pool });
            observers.Occluders = new Occluders2 { new Callback((rays, mask) => sight.TargetsOf(0)) };
            ExpectThrow<InvalidOperationException>(update, "a callback that calls the object which calls it");
            int blocks = 0;
            observers.Occluders = new Occluders2 { new Callback((rays, mask) => { if (Interlocked.Increment(ref blocks) == 20) throw new FormatException(); }) };
            ExpectThrow<FormatException>(update, "an exception halfway, on a thread of the pool");
            uint[] seen = Enumerable.Range(0, crowd.Length).SelectMany(i => sight.TargetsOf(i)).ToArray();
            Expect(blocks >= 20 && seen.Length == sight.PairCount && seen.All(j => j < crowd.Length), "the result of that update is whole");
            observers.Occluders = new Occluders2();
            Expect(update().Equals(Status.Ok) && sight.PairCount > 3000, "an update after an exception");
            ExpectThrow<InvalidOperationException>(() => { pool.Last.Run(0); return null; }, "tasks that outlive their executor's Run");
        }
    }
}
