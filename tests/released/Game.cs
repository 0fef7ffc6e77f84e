// A C# program written against 0.1.0. Its argument is a list of that release's public members, which must all remain.
// Without one it prints today's list, for the next release to keep.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Sightlane;

static class Game
{
    // Three agents on the x axis, who all look along it.
    static readonly float[] xs = { 0, 3, 8 }, zeros = { 0, 0, 0 };
    static readonly ulong[] ids = { 10, 20, 30 };
    static int failures;

    static int Main(string[] args)
    {
        if (args.Length == 0)
            Console.WriteLine(string.Join("\n", PublicMembers().OrderBy(line => line, StringComparer.Ordinal)));
        else
            foreach (string gone in File.ReadLines(args[0]).Except(PublicMembers()))
                Check(false, "gone or changed: " + gone);
        CallKernels();
        Perceive();
        Track();
        return failures == 0 ? 0 : 1;
    }

    static void Check(bool holds, string what = "failed", [CallerLineNumber] int line = 0)
    {
        if (holds)
            return;
        Console.Error.WriteLine($"Game.cs:{line} {what}");
        ++failures;
    }

    /// <summary>With the names and defaults of parameters, and the values of constants, which a caller relies on too.</summary>
    static IEnumerable<string> PublicMembers()
    {
        const BindingFlags declared = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
        foreach (Type type in typeof(Library).Assembly.GetExportedTypes())
            foreach (MemberInfo member in type.GetMembers(declared))
            {
                var field = member as FieldInfo;
                string more = field == null ? "" : field.IsLiteral ? " = " + field.GetRawConstantValue() : field.IsInitOnly ? " readonly" : "";
                foreach (ParameterInfo parameter in (member as MethodBase)?.GetParameters() ?? new ParameterInfo[0])
                    more += " " + parameter.Name + (parameter.IsOptional ? "?" : "");
                yield return $"{type}: {member}{more}".Replace("Sightlane.", "").Replace("System.", "").Replace("∞", "Infinity");
            }
    }

    static void CallKernels()
    {
        var position = new Vec2Span(xs, zeros);
        Vec2 ahead = new Vec2(1, 0), origin = new Vec2 { X = 0, Y = 0 };
        var floats = new float[3];
        Vec2Span moved = Vec2Span.Allocate(3);
        Vec3Span vectors = Vec3Span.Allocate(size: 3);
        MaskSpan mask = MaskSpan.Allocate(3), arrived = new MaskSpan(new ulong[1], 3);

        Kernels.Distance(position, new Vec2(0, 4), floats).ThrowIfFailed();
        Kernels.Cross(b: new Vec3(0, 1, 0), a: new Vec3Span(xs, zeros, zeros), output: vectors).ThrowIfFailed();
        Check(floats[1] == 5 && vectors[2].Z == 8);
        Kernels.Compare(xs, Comparison.GreaterEqual, 3f, mask).ThrowIfFailed();
        Kernels.Add(position, origin, moved).ThrowIfFailed();
        Kernels.MoveTowards(moved, new Vec2(4, 0), 2f, moved, new MoveOptions { Where = mask, Arrived = arrived }).ThrowIfFailed();
        Check(moved[0].X == 0 && moved[1].X == 4 && moved[2].X == 6 && arrived[1] && arrived.Count() == 1);

        Kernels.InCone(origin, ahead, Cone.FromFovDegrees(90, range: 5), position, mask, new ViewOptions2 { TargetRadius = 4f }).ThrowIfFailed();
        Check(mask.All());
        Kernels.CrossedGate(origin, position, new Gate2 { Center = new Vec2(5, 0), Forward = ahead }, mask).ThrowIfFailed();
        var indices = new uint[3];
        Check(Kernels.ToIndices(mask, indices, out int count) == Status.Ok && count == 1 && indices[0] == 2);
        Kernels.PickPrompt(origin, ahead, Library.Unlimited, position, out uint choice, new PromptOptions { Prefer = Prefer.Nearest }).ThrowIfFailed();
        var bodies = new Quat[3];
        Kernels.StoreStrided(position, Strided.Of(bodies, offsetBytes: 8)).ThrowIfFailed();
        Check(choice == 1 && bodies[2].Z == 8 && Fast.Normalize(position, Vec2Span.Allocate(2)) == Status.SizeMismatch);
    }

    sealed class InOrder : IExecutor
    {
        public int ThreadCount => 2;

        public void Run(TaskBatch tasks)
        {
            for (int i = 0; i < tasks.Count; ++i)
                tasks.Run(i);
        }
    }

    static void Perceive()
    {
        var position = new Vec2Span(xs, zeros);
        var observers = new Observers2 { Eye = position, Forward = new Vec2(1, 0), Cone = Cone.FromCosine(0), Self = Self.SameIndex };
        var targets = new Targets2 { Position = position, Layers = 1u };
        using (var sight = new Perception2())
        {
            sight.Update(observers, targets).ThrowIfFailed();
            Check(sight.PairCount == 3 && sight.ObserversOf(2, out Slice<uint> seers) == Status.Ok && seers[1] == 1);
            sight.Update(observers, targets, new Query { Nearest = 1, MaxPairs = 100, Executor = new InOrder() }).ThrowIfFailed();
            Check(sight.TargetsOf(0).Size == 1 && sight.TargetsOf(observer: 0)[0] == 1);
        }
    }

    static void Track()
    {
        var position = new Vec3Span(xs, zeros, zeros);
        var observers = new Observers3 { Eye = position, Forward = new Vec3(1, 0, 0), Cone = Cone.FromFovRadians(1, 4), Self = new uint[] { 0, 1, 2 } };
        var frame = new TrackingFrame { ObserverIds = ids, TargetIds = ids };
        var options = new TrackingOptions { Occlusion = true, RayBudget = 5, FillPerSecond = 100, Query = { Nearest = 2 } };
        using (Tracker3 tracker = new Tracker3(), saved = new Tracker3(new NativeAllocator()))
        {
            for (frame.Seconds = 1; frame.Seconds <= 3; ++frame.Seconds)
            {
                tracker.Update(observers, new Targets3 { Position = position }, frame, options).ThrowIfFailed();
                Rays3 rays = tracker.Rays;
                Check(rays.Size == 1 && rays.To[0].X == 3 && tracker.Gained.Size == (frame.Seconds == 2 ? 1 : 0));
                tracker.Answer(rays.Ticket, new MaskSpan(new ulong[] { 1 }, rays.Size)).ThrowIfFailed();
            }
            saved.CopyFrom(tracker).ThrowIfFailed();
            SightEvent alerted = saved.Alerted[0];
            Contact3? contact = saved.Contact(alerted.Observer, alerted.Target);
            Check(alerted.TargetIndex == 1 && contact?.Alert == true && saved.ContactsOf(10, new Contact3[2])[0].LastSeenSeconds == 3);
        }
    }
}
