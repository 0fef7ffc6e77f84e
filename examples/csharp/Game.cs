// A crowd among walls that chases a player and keeps an eye on itself. twin.cpp plays the same frames in C++.
using System;
using System.Runtime.InteropServices;
using Sightlane;

// Stands in for the engine's physics: a cloud that hides whoever stands beyond z = 50.
sealed class Smoke : IOccluder3
{
    public void Test(RayBlock3 rays, MaskSpan clear)
    {
        for (int i = 0; i < rays.Length; ++i)
            if (rays.To[i].Z > 50)
                clear[i] = false;
    }
}

sealed class Game : IDisposable
{
    public const int AgentCount = 1900;

    // As an engine stores it: Unity's and Godot's Vector3 are three floats too.
    struct Body
    {
        public Vec3 Position;
        public float Speed;
    }

    readonly Body[] bodies = new Body[AgentCount];
    readonly ulong[] ids = new ulong[AgentCount];
    readonly Vec3Span position = Vec3Span.Allocate(AgentCount), forward = Vec3Span.Allocate(AgentCount);
    readonly MaskSpan seesPlayer = MaskSpan.Allocate(AgentCount), clearRays = MaskSpan.Allocate(1024);
    readonly float[] neighbours = new float[AgentCount];
    readonly Contact3[] contacts = new Contact3[4];
    readonly Cone cone = Cone.FromFovDegrees(100, 12).WithNearRadius(1);

    // Native memory, as a NativeArray has it, goes wherever a managed array does.
    readonly IntPtr speedMemory = Marshal.AllocHGlobal(AgentCount * sizeof(float));
    readonly Slice<float> speed;

    readonly TileOccluder town = new TileOccluder();
    readonly Smoke smoke = new Smoke();
    readonly Perception3 sight = new Perception3();
    readonly Tracker3 tracker = new Tracker3();
    readonly IExecutor executor;
    uint seed = 1;

    public ulong Hash { get; private set; }
    public long Pairs { get; private set; }
    public long Events { get; private set; }

    public Game(IExecutor executor)
    {
        this.executor = executor;
        speed = new Slice<float>(speedMemory, AgentCount);
        for (int i = 0; i < AgentCount; ++i)
        {
            bodies[i] = new Body { Position = new Vec3(Random(64), Random(2), Random(64)), Speed = Random(0.5f) };
            forward.Set(i, new Vec3(Random(1), 0, Random(1)));
            ids[i] = 1000 + (ulong)i;
        }
        var solid = new byte[64 * 64];
        for (int i = 0; i < solid.Length; i += 7)
            solid[i] = 1;
        town.Set(new GroundGrid(64, 64, cellSize: 2, origin: new Vec2(-64, -64)), solid).ThrowIfFailed();
    }

    public void Dispose()
    {
        town.Dispose();
        sight.Dispose();
        tracker.Dispose();
        Marshal.FreeHGlobal(speedMemory);
    }

    public void Play(int frame)
    {
        Steer(new Vec3(frame - 30, 0, 5));
        town.SetTile(32, 32, solid: frame % 2 == 0).ThrowIfFailed(); // A door.
        var observers = new Observers3
        {
            Eye = position, Forward = forward, Cone = cone, Self = Self.SameIndex, Occluders = { town, smoke },
        };
        var targets = new Targets3 { Position = position };
        Perceive(observers, targets);
        Track(observers, targets, frame * 0.25);
    }

    void Steer(Vec3 player)
    {
        Kernels.LoadStrided(Strided.Of(bodies), position).ThrowIfFailed();
        Kernels.LoadStrided(Strided.Of(bodies, offsetBytes: 12), speed).ThrowIfFailed();
        Kernels.TurnToFace(forward, position, player, 0.05f, forward).ThrowIfFailed();
        Kernels.InCone(position, forward, Cone.FromFovDegrees(60, 40), player, seesPlayer).ThrowIfFailed();
        Kernels.MoveTowards(position, player, speed, position, new MoveOptions { Where = seesPlayer }).ThrowIfFailed();
        Kernels.StoreStrided(position, Strided.Of(bodies)).ThrowIfFailed();
        foreach (int i in seesPlayer)
            Mix(bodies[i].Position.X);
    }

    void Perceive(Observers3 observers, Targets3 targets)
    {
        sight.Update(observers, targets, new Query { Executor = executor }).ThrowIfFailed();
        for (int i = 0; i < AgentCount; ++i)
            foreach (uint target in sight.TargetsOf(i))
                Mix((ulong)target);
        Kernels.CountTargets(sight, position, targets, neighbours, new PairFilter { Range = 5f }).ThrowIfFailed();
        foreach (float count in neighbours)
            Mix(count);
        Pairs += sight.PairCount;
    }

    void Track(Observers3 observers, Targets3 targets, double seconds)
    {
        var frame = new TrackingFrame { Seconds = seconds, ObserverIds = ids, TargetIds = ids };
        var options = new TrackingOptions
        {
            Occlusion = true,
            RayBudget = (uint)clearRays.Length,
            Query = new Query { Nearest = 4, Executor = executor },
        };
        tracker.Update(observers, targets, frame, options).ThrowIfFailed();
        Mix(tracker.Gained);
        Mix(tracker.Lost);
        Mix(tracker.Alerted);
        foreach (Contact3 contact in tracker.ContactsOf(ids[7], contacts))
            Mix(contact.Awareness);

        // Physics that answers a frame later: a wall along x = 0.
        Rays3 rays = tracker.Rays;
        for (int i = 0; i < rays.Length; ++i)
            clearRays.Set(i, rays.From[i].X < 0 == rays.To[i].X < 0);
        tracker.Answer(rays.Ticket, clearRays.Subspan(0, rays.Length)).ThrowIfFailed();
    }

    // In [-scale, scale), and exact in any language for a power of two.
    float Random(float scale)
    {
        seed = seed * 1664525 + 1013904223;
        return ((int)seed >> 8) * scale / (1 << 23);
    }

    void Mix(ulong word) => Hash = (Hash ^ Hash >> 29 ^ word) * 0x9e3779b97f4a7c15;
    void Mix(float value) => Mix((ulong)BitConverter.DoubleToInt64Bits(value));

    void Mix(Slice<SightEvent> events)
    {
        foreach (SightEvent e in events)
            Mix(e.Observer << 32 | e.Target);
        Events += events.Length;
    }
}
