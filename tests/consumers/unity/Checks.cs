// A game's code against the Unity package: the manual's script, each conversion, and each callback.
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using Sightlane;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

sealed class Threads : IExecutor
{
    public int Batches;
    public int ThreadCount => 2;

    public void Run(TaskBatch tasks)
    {
        ++Batches;
        var worker = new Thread(() => { for (int i = 0; i < tasks.Count; ++i) tasks.Run(i); });
        worker.Start();
        worker.Join();
    }
}

// Hides whoever stands beyond x = 5.
sealed class Smoke : IOccluder2, IOccluder3
{
    public void Test(RayBlock2 rays, MaskSpan clear) => Test(rays.To.X, clear);
    public void Test(RayBlock3 rays, MaskSpan clear) => Test(rays.To.X, clear);

    static void Test(Slice<float> x, MaskSpan clear)
    {
        for (int i = 0; i < x.Length; ++i)
            clear[i] = x[i] <= 5;
    }
}

static class Checks
{
    static readonly Vector3 alongX = new(1, 0, 0);
    static readonly Vector3[] points = { new(0, 0, 0), new(3, 0, 4), new(6, 0, 0) };

    static void Main()
    {
        StandIns.MainThread = Thread.CurrentThread;
        PlayTheManualsScript();
        ConvertVectors();
        UseNativeArrays();
        BuildWalls();
        CallBack();
        Console.WriteLine("The manual's script, the conversions and the callbacks work");
    }

    static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds)
            throw new InvalidOperationException("The check in line " + line + " failed.");
    }

    static NativeArray<T> Native<T>(params T[] values) where T : struct => new(values, Allocator.Persistent);

    static void PlayTheManualsScript()
    {
        var script = new Guards
        {
            guards = new Transform[]
            {
                new() { name = "Behind the wall", position = points[0], forward = alongX },
                new() { name = "Facing", position = points[2], forward = alongX },
                new() { name = "Turned away", position = points[2], forward = new(-1, 0, 0) },
            },
            player = new() { position = new(9, 0, 1) },
            walls = 1 << 3,
        };
        foreach (string message in new[] { "OnEnable", "Update", "OnDisable" })
            typeof(Guards).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(script, null);
        Check(string.Join("\n", StandIns.Log) == "Facing sees the player");
    }

    static void ConvertVectors()
    {
        Vector2 flat = (Vec2)new Vector2(1, 2);
        Vector3 point = (Vec3)new Vector3(1, 2, 3);
        Quaternion turn = (Quat)new Quaternion(1, 2, 3, 4);
        Check(flat is { x: 1, y: 2 } && point is { x: 1, y: 2, z: 3 } && turn is { x: 1, y: 2, z: 3, w: 4 });
        Check((Quat)turn == new Quat(1, 2, 3, 4));
        Check(new Vec3(1, 2, 3) == point && point == new Vec3(1, 2, 3) && point != new Vec3() && new Vec3() != point);

        var lengths = new float[3];
        Kernels.Distance(points, new Vector3(3, 0, 0), lengths).ThrowIfFailed();
        Check(lengths[0] == 3 && lengths[1] == 4);
        Kernels.Distance(new List<Vector2> { new(4, 6) }, flat, lengths.AsSpan(0, 1)).ThrowIfFailed();
        Kernels.Length(points.AsSpan(2), lengths.AsSpan(1, 1)).ThrowIfFailed();
        Check(lengths[0] == 5 && lengths[1] == 6);

        var forward = Vec3Span.Allocate(1);
        var copies = new Vector3[2];
        Kernels.ForwardFromQuaternion(new[] { new Quaternion(0, 1, 0, 0) }, alongX, forward).ThrowIfFailed();
        forward.CopyTo(copies);
        Check(copies[0].x == -1 && copies[1].x == 0);
    }

    static unsafe void UseNativeArrays()
    {
        using NativeArray<Vector3> position = Native(points);
        using NativeArray<float> x = Native(0f, 0, 0), y = Native(0f, 0, 0), z = Native(0f, 0, 0);
        using NativeArray<int> order = Native(2, -1, 1);
        using NativeArray<bool> chosen = Native(false, true, true);

        StandIns.ReadByAJob = (IntPtr)position.GetUnsafeReadOnlyPtr();
        Kernels.Length(position, x).ThrowIfFailed();
        StandIns.ReadByAJob = (IntPtr)x.GetUnsafeReadOnlyPtr();
        Kernels.GatherOr(x, order, 9, y).ThrowIfFailed();
        Check(y[0] == 6 && y[1] == 9 && y[2] == 5);
        Check(Throws(() => Kernels.Add(y, 1, x)) && x[1] == 5);
        StandIns.ReadByAJob = IntPtr.Zero;

        // Only the array's own memory can overlap, so nothing was copied.
        Check(Kernels.Gather(x, new[] { 0, 1, 2 }, x) == Status.Overlap);
        Kernels.Select(chosen, order, 7, order).ThrowIfFailed();
        Kernels.Add(x, y, z.AsSpan()).ThrowIfFailed();
        Check(order[0] == 7 && order[1] == -1 && z[1] == 14);

        var columns = new Vec3Span(x, y, z);
        columns.CopyFrom(position);
        Kernels.Scale(columns, 2, columns).ThrowIfFailed();
        columns.CopyTo(position);
        Kernels.LoadStrided(Strided.Of(position, offsetBytes: 8), y).ThrowIfFailed();
        Check(z[1] == 8 && position[1] is { x: 6, y: 0, z: 8 } && y[1] == 8);
    }

    static bool Throws(Action action)
    {
        try { action(); }
        catch (InvalidOperationException) { return true; }
        return false;
    }

    static void BuildWalls()
    {
        using NativeArray<bool> solid = Native(false, true);
        using var tiles = new TileOccluder();
        tiles.Set(new GroundGrid(2, 1, origin: new Vector2(0, 0)), solid).ThrowIfFailed();
        Check(!tiles.Solid(0, 0) && tiles.Solid(1, 0));

        using NativeArray<ushort> indices = Native<ushort>(0, 1, 2);
        using var mesh = new MeshOccluder();
        var vertices = new List<Vector3> { new(1, -1, -1), new(1, 1, -1), new(1, 0, 1) };
        mesh.Set(vertices, new List<int> { 0, 1, 2 }).ThrowIfFailed();
        mesh.Set(vertices, indices).ThrowIfFailed();

        using NativeArray<float> scale = Native(2f), fraction = Native(0f);
        using NativeArray<int> element = Native(-1);
        using var shapes = new ShapeOccluder3();
        shapes.Set(Shape3.Mesh(mesh), new() { Position = alongX, Rotation = new Quaternion(0, 0, 0, 1), Scale = scale }).ThrowIfFailed();
        Kernels.CastRays(points[0], points[2], shapes, fraction, new() { Element = element }).ThrowIfFailed();
        Check(Math.Abs(fraction[0] - 0.5f) < 1e-3f && element[0] == 0);
    }

    static void CallBack()
    {
        const int Count = 600;
        var eyes = new Vector3[Count];
        var ids = new int[Count];
        for (int i = 0; i < Count; ++i)
            ids[i] = -1 - i;
        using NativeArray<int> targetIds = Native(-7, 8, 9);
        using NativeArray<Cone> cones = Native(new Cone[Count]);
        cones.AsSpan().Fill(Cone.FromFovDegrees(360));
        using var tracker = new Tracker3();
        var threads = new Threads();
        var smoke = new Smoke();
        tracker.Update(new() { Eye = eyes, Cone = cones, Occluders = { smoke } }, new() { Position = points },
            new() { ObserverIds = ids, TargetIds = targetIds }, new() { Query = new() { Executor = threads } }).ThrowIfFailed();
        Check(threads.Batches > 0 && tracker.Gained.Length == 2 * Count && tracker.Contact(-1, 9) == null);
        Check(tracker.Contact(-Count, -7).Value.Seen && (int)tracker.Gained[0].Observer == -Count);

        var clear = MaskSpan.Allocate(2);
        Kernels.LineOfSight(new Vector2(0, 0), new Vector2[] { new(6, 0), new(4, 0) }, new Occluders2 { smoke }, clear).ThrowIfFailed();
        Check(!clear[0] && clear[1]);

        int done = 0;
        Library.ForEachRange(threads, 1000, range => { done += range.Count; return Status.Ok; }).ThrowIfFailed();
        Check(done == 1000);
    }
}
