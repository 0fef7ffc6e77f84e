// What a .NET programmer expects to be able to write. It runs before the Main of the C# example, which is built with it.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Sightlane;

static class Idioms
{
    static readonly Vector3[] position = { new(0, 0, 0), new(3, 0, 4), new(6, 0, 0) };
    static readonly Observers3 observers = new() { Eye = position, Forward = Vector3.UnitX, Cone = Cone.FromFovDegrees(170), Self = Self.SameIndex };
    static readonly Targets3 targets = new() { Position = position };
    static readonly ulong[] ids = { 10, 20, 30 };
    static readonly List<Vector3> list = new(position);
    static readonly List<int> shortIds = new() { -1, 2, 3 };
    static readonly bool[] awake = { true, true, false };
    static readonly Vec3Span columns = Vec3Span.Allocate(3);
    static readonly Vector3[] copies = new Vector3[3];

    [ModuleInitializer]
    internal static void Run()
    {
        using var sight = new Perception3();
        using var tracker = new Tracker3();
        Frame(sight, tracker);
        long start = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 1000; ++i)
            Frame(sight, tracker);
        Check(GC.GetAllocatedBytesForCurrentThread() == start);
        UseCollections(sight);
        UseShapes();
        BeRefused();
        KeepASpanTooLong();
        Console.WriteLine("Spans and System.Numerics work, and make no garbage");
    }

    static void Check(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
            throw new InvalidOperationException("Failed: " + what);
    }

    static void Frame(Perception3 sight, Tracker3 tracker)
    {
        Span<float> distance = stackalloc float[3];
        Kernels.Distance(position, Vector3.Zero, distance).ThrowIfFailed();
        Kernels.Add((ReadOnlySpan<float>)distance, 1, distance).ThrowIfFailed();
        Check(distance[1] == 6 && distance[2] == 7);
        Kernels.Length(CollectionsMarshal.AsSpan(list)[1..], distance[..2]).ThrowIfFailed();
        Check(distance[0] == 5 && Kernels.Add(Span<float>.Empty, 1, distance) == Status.SizeMismatch);

        columns.CopyFrom(position);
        columns[0] = Vector3.UnitY;
        Kernels.Scale(columns, 2, columns).ThrowIfFailed();
        columns.CopyTo(copies);
        Vector3 last = columns[^1];
        Check(Kernels.LoadStrided(Strided.Of(copies), columns) == Status.Ok);
        Check(copies[0] == 2 * Vector3.UnitY && last.X == 12 && columns.Z.AsSpan()[1] == 8);

        sight.Update(observers, targets, new() { Sorted = true }).ThrowIfFailed();
        ReadOnlySpan<uint> first = sight.TargetsOf(0), second = sight.TargetsOf(1);
        Check(first.Length == 2 && first[0] == 1 && second[0] == 2 && list[sight.TargetsOf(0).AsInts()[1]].X == 6);
        Span<int> nearest = stackalloc int[3];
        Kernels.NearestTarget(sight, position, targets, nearest, distance).ThrowIfFailed();
        Kernels.GatherOr(position, nearest, Vector3.One, columns).ThrowIfFailed();
        Check(nearest[0] == 1 && nearest[2] == -1 && columns[0].Z == 4 && columns[2] == new Vec3(1, 1, 1));

        tracker.Update(observers, targets, new() { ObserverIds = ids, TargetIds = ids.AsMemory() }).ThrowIfFailed();
        Span<Contact3> contacts = tracker.ContactsOf(20, stackalloc Contact3[4]);
        Check(contacts.Length == 1 && (Vector3)contacts[0].LastSeenPosition == position[2]);

        tracker.Update(observers with { Eye = list, Where = awake }, new() { Position = list }, new() { ObserverIds = shortIds, TargetIds = shortIds }).ThrowIfFailed();
        Check(tracker.ContactsOf(shortIds[0], stackalloc Contact3[4]).Length == 2 && tracker.Gained.Length == 3);
        Kernels.Length(list, distance).ThrowIfFailed();
        Kernels.Select(awake, shortIds, 7, nearest).ThrowIfFailed();
        Check(distance[1] == 5 && nearest[0] == -1 && nearest[2] == 7);
    }

    static void UseCollections(Perception3 sight)
    {
        Check(sight.TargetsOf(0).Select(i => position[i].X).Sum() == 9 && sight.TargetsOf(0).Contains(2u));
        using var wall = new MeshOccluder();
        wall.Set(new Vector3[] { new(5, -9, -9), new(5, 9, -9), new(5, 0, 9) }, new[] { 0, 1, 2 }).ThrowIfFailed();
        sight.Update(observers with { Occluders = wall }, targets).ThrowIfFailed();
        Check(sight.PairCount == 1);
        wall.Set(position, new ushort[] { 0, 1, 2 }).ThrowIfFailed();
        wall.Set(position, stackalloc ushort[] { 0, 1, 2 }, UpAxis.Z).ThrowIfFailed();
        wall.Set(list, new List<ushort> { 0, 1, 2 }).ThrowIfFailed();
        wall.Set(position.AsSpan(), new List<int> { 0, 1, 2 }).ThrowIfFailed();
        wall.SetTriangles(position.AsSpan()).ThrowIfFailed();
        using var tiles = new TileOccluder();
        tiles.Set(new GroundGrid(2, 1), stackalloc[] { false, true }).ThrowIfFailed();
        Check(!tiles.Solid(0, 0) && tiles.Solid(1, 0));

        var bodies = new (bool Awake, Vector3 Position)[] { (true, new(0, 3, 4)) };
        var length = new float[1];
        int offset = (int)Unsafe.ByteOffset(ref Unsafe.As<(bool, Vector3), byte>(ref bodies[0]), ref Unsafe.As<Vector3, byte>(ref bodies[0].Position));
        Kernels.Length((Vec3In)Strided.Of(bodies, offset), length).ThrowIfFailed();
        Check(length[0] == 5);
        Kernels.ForwardFromQuaternion(new[] { Quaternion.Identity }, Vector3.UnitZ, columns.Subspan(0, 1)).ThrowIfFailed();
        Check(columns[0].Z == 1);
    }

    static void UseShapes()
    {
        using var things = new ShapeOccluder3();
        using (var wall = new MeshOccluder())
        {
            wall.SetTriangles(new Vector3[] { new(0, -1, -1), new(0, 1, -1), new(0, 0, 1) }).ThrowIfFailed();
            things.Set([Shape3.Box(Vector3.One), Shape3.Mesh(wall)],
                new() { Kind = 1, Position = position[1..], Rotation = Quaternion.Identity, Scale = new Vector3(1, 2, 2) }).ThrowIfFailed();
        }
        Span<float> fraction = stackalloc float[1];
        var element = new int[1];
        Kernels.CastRays(Vector3.Zero, 12 * Vector3.UnitX, things, fraction, new() { Element = element }).ThrowIfFailed();
        Check(MathF.Abs(fraction[0] - 0.5f) < 1e-3f && element[0] == 1);

        using var outline = new ViewOutline3();
        outline.Update(position, Vector3.UnitX, Cone.FromFovDegrees(90, 9), things).ThrowIfFailed();
        Check(MemoryMarshal.Cast<Vec3, Vector3>(outline.PointsOf(1).AsSpan())[0] == position[1]);
    }

    record struct Far(double X, double Y, double Z);

    static void BeRefused()
    {
        Check(Kernels.LoadStrided(Strided.Of(position), Vec2Span.Allocate(3)) == Status.InvalidArgument);
        Check(Library.LastFailure.Cause.Contains("drop z"));
        Check(Kernels.LoadStrided(Strided.Of(new Far[3]), columns) == Status.InvalidArgument);
        Check(Library.LastFailure.Cause.Contains("doubles"));

        using var tracker = new Tracker3();
        try { tracker.Update(observers, targets, new() { ObserverIds = new ulong[] { 1, 2, 2 }, TargetIds = ids }).ThrowIfFailed(); }
        catch (SightlaneException error) when (error.Failure.Index == 2 && error.Message.Contains("observer_ids")) { return; }
        Check(false, "a repeated id");
    }

    // So many pairs that their memory goes back to the system, and reading it would end the process.
    static void KeepASpanTooLong()
    {
        var crowd = new Vector3[4000];
        var sight = new Perception3();
        sight.Update(new() { Eye = crowd, Cone = Cone.FromFovDegrees(360) }, new() { Position = crowd }, new() { Sorted = true }).ThrowIfFailed();
        Slice<uint> row = sight.TargetsOf(2000);
        ReadOnlySpan<uint> span = row;
        sight.Dispose();
        Check(span[3999] == 3999);
        try { row.AsSpan(); }
        catch (ObjectDisposedException) { return; }
        Check(false, "a span of a disposed result");
    }
}
