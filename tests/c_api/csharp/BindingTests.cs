// Sightlane.cs against the C headers and layouts.txt, against C++'s answers, and on bad input.
// Arguments: the folder of C headers, layouts.txt, and the program built from answers.cpp.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Sightlane;

static class BindingTests
{
    const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
    static int checks, failures;

    static int Main(string[] args)
    {
        string api = Regex.Replace(string.Concat(Directory.GetFiles(args[0], "*.h").Select(File.ReadAllText)), "//.*", "");
        CheckFunctions(api);
        CheckEnumerators(api);
        if (IntPtr.Size == 8)
            foreach (string line in File.ReadLines(args[1]).Where(l => l.StartsWith("Sl")))
                CheckLayout(line.Split(' '));
        string[][] answers = AnswersOf(args[2]);
        KernelSweep.Run(answers);
        ObjectSweep.Run(answers);
        CheckArrays();
        CheckMembers();
        CheckBadInput();
        CheckObjects();
        CheckSorted();
        CheckThreads();
        CheckExecutors();
        LifetimeTests.Run();
        IdiomTests.Run();
        CollectionTests.Run();
        FailureTests.Run();
        StridedTests.Run();
        ShapeTests.Run();
        Console.WriteLine($"The binding: {checks} checks, {failures} failed");
        return failures == 0 ? 0 : 1;
    }

    /// <summary>The program's lines, cut at their tabs.</summary>
    static string[][] AnswersOf(string program)
    {
        using (var cpp = Process.Start(new ProcessStartInfo(program) { UseShellExecute = false, RedirectStandardOutput = true }))
        {
            string[] lines = cpp.StandardOutput.ReadToEnd().Split(new[] { '\r', '\n' }, StringSplitOptions.RemoveEmptyEntries);
            cpp.WaitForExit();
            Expect(cpp.ExitCode == 0, "the C++ program");
            return lines.Select(line => line.Split('\t')).ToArray();
        }
    }

    public static void Expect(bool holds, string what)
    {
        ++checks;
        if (holds)
            return;
        ++failures;
        Console.Error.WriteLine("FAILED: " + what);
    }

    static void ExpectThrow(Func<object> action, string what) => ExpectThrow<ArgumentException>(action, what);

    public static void ExpectThrow<T>(Func<object> action, string what) where T : Exception
    {
        bool threw = false;
        try { action(); } catch (T) { threw = true; }
        Expect(threw, what);
    }

    static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    /// <summary>What stands for a C type that is not a pointer.</summary>
    static Type TwinOf(string c)
    {
        switch (c)
        {
            case "void": return typeof(void);
            case "bool": return typeof(byte);
            case "float": return typeof(float);
            case "int32_t": return typeof(int);
            case "uint32_t": return typeof(uint);
            case "uint64_t": return typeof(ulong);
            case "size_t": return typeof(UIntPtr);
            case "SlTask": case "SlJob": return typeof(IntPtr);
            case "SlAllocator": return typeof(NativeAllocator);
            case "SlOccluder2": case "SlOccluder3": return typeof(Native.SlOccluder);
            case "SlOccluders2": case "SlOccluders3": case "SlPoints2": case "SlPoints3": return typeof(Native.SlArray);
            case "SlPairView": return typeof(Native.SlPairView);
            case "SlConeSpan": return typeof(Native.SlVec3Span);
        }
        if (Regex.IsMatch(c, @"^Sl(?!Vec|Quat|Strided)\w+(View|Span)$"))
            return typeof(Native.SlArray);
        return typeof(Native).GetNestedType(Regex.Replace(c, "View$", "Span")) ?? Type.GetType("Sightlane." + c.Substring(2));
    }

    static bool Matches(string c, Type type)
    {
        c = c.Replace("const ", "");
        if (c == "void*" || c == "char*" || Regex.IsMatch(c, @"^Sl\w+\*$") && TwinOf(c.TrimEnd('*'))?.IsClass == true)
            return type == typeof(IntPtr);
        if (c.EndsWith("*"))
            return type.HasElementType && Matches(c.Substring(0, c.Length - 1), type.GetElementType());
        return type == TwinOf(c);
    }

    static void CheckFunctions(string api)
    {
        MatchCollection functions = Regex.Matches(api, @"\nSL_API ([\w *]+)\s(sl_\w+)\(([^)]*)\)");
        Expect(functions.Count == typeof(Native).GetMethods().Count(m => m.Name.StartsWith("sl_")), "one import a function");
        foreach (Match function in functions)
        {
            MethodInfo import = typeof(Native).GetMethod(function.Groups[2].Value);
            Match[] c = Regex.Matches(function.Groups[3].Value, @"(\w[\w *]*)\s+(\w+)").Cast<Match>().ToArray();
            ParameterInfo[] cs = import?.GetParameters();
            Expect(cs?.Length == c.Length && Matches(function.Groups[1].Value, import.ReturnType) &&
                c.Zip(cs, (a, b) => Matches(a.Groups[1].Value, b.ParameterType) && a.Groups[2].Value == b.Name).All(x => x),
                "the signature of " + function.Groups[2].Value);
            if (import != null)
                Marshal.Prelink(import);
        }
    }

    static void CheckEnumerators(string api)
    {
        foreach (Match list in Regex.Matches(api, @"typedef int32_t (\w+);\s*enum \{([^}]*)\}"))
        {
            Type type = TwinOf(list.Groups[1].Value);
            Expect(list.Groups[2].Value.Split(',').Select(c => Plain(c.Trim()))
                .SequenceEqual(Enum.GetNames(type).Select(n => Plain("sl" + type.Name + n))), "the order of " + type.Name);
        }
    }

    static void CheckLayout(string[] layout)
    {
        Type type = TwinOf(layout[0]);
        Expect(type != null && Marshal.SizeOf(type) == int.Parse(layout[1]), "the size of " + layout[0]);
        if (type == null || layout[0] == "SlConeSpan")
            return;
        IEnumerable<string> members = layout.Skip(2).Select(m => Plain(m.Replace("words", "data")));
        IEnumerable<string> fields = type.GetFields(Fields).Select(f => Plain(f.Name) + ":" + Marshal.OffsetOf(type, f.Name));
        Expect(members.SequenceEqual(fields), "the members of " + layout[0]);
    }

    struct Guard { public uint Layers; public Cone Cone; public Vec2 Position; public int Health; }

    static void CheckMembers()
    {
        var guards = new[] { new Guard { Cone = Cone.FromCosine(0.5f, 7), Health = 5 }, new Guard { Cone = Cone.SeesNothing } };
        Strided positions = Strided.Of(guards, 16, elementBytes: 8);
        Expect(Kernels.StoreStrided(new Vec2(1, 2), positions) == Status.Ok && guards[1].Position.Y == 2, "a copy as wide as its member");
        Expect(Kernels.StoreStrided(new Vec3(7, 8, 9), positions) == Status.InvalidArgument && guards[0].Position.X == 1 &&
            guards[0].Health == 5, "a copy wider than its member");
        ExpectThrow(() => Strided.Of(guards, 16, 16), "a member that leaves its struct");
        ExpectThrow(() => Strided.Of(guards, 16, -1), "a member of negative size");

        uint[] layers = { 0x7f800001, uint.MaxValue }, loaded = new uint[2];
        Expect(Kernels.StoreStridedUint32(layers, Strided.Of(guards)) == Status.Ok && guards[0].Layers == layers[0] &&
            Kernels.LoadStrided(Strided.Of(guards), loaded) == Status.Ok && loaded.SequenceEqual(layers), "layers, bit for bit");

        var cones = ConeSpan.Allocate(2);
        Expect(Kernels.LoadStrided(Strided.Of(guards, 4), cones) == Status.Ok && cones[0].Range == 7, "cones by stride");
        guards[0].Cone = Cone.FromCosine(0.5f, 9);
        guards[1].Cone = Cone.FromCosine(2, 1);
        Expect(Kernels.LoadStrided(Strided.Of(guards, 4), cones) == Status.InvalidArgument && cones[0].Range == 7,
            "one invalid cone among them");
    }

    static void CheckArrays()
    {
        float[] data = { 9, 1, 2, 9 };
        var middle = new Slice<float>(data, 1, 2);
        Expect(Kernels.Subtract(middle, 5f, middle) == Status.Ok && data.SequenceEqual(new float[] { 9, -4, -3, 9 }),
            "part of an array, in place");

        var bodies = new[] { new Quat(1, 2, 3, 4), new Quat(5, 6, 7, 8) };
        var one = Vec2Span.Allocate(1);
        Expect(Kernels.LoadStrided(Strided.Of(new Slice<Quat>(bodies, 1, 1), 8), one) == Status.Ok && one[0].X == 7 && one[0].Y == 8,
            "a member of part of an array");

        var mask = new MaskSpan(new ulong[] { 1UL << 63 | 1, 0, 0xf2 }, 131);
        var set = new List<int>();
        foreach (int i in mask)
            set.Add(i);
        Expect(set.SequenceEqual(new[] { 0, 63, 129 }) && mask.Count() == 3 && mask.Any() && !mask.All(), "a mask's set bits");
        Expect(Kernels.ToIndices(mask, new uint[3], out int count) == Status.Ok && count == 3, "a count as an out parameter");

        Cone cone = Cone.FromCosine(0.5f, 7).WithNearRadius(2);
        var cones = ConeSpan.Allocate(2);
        Expect(cones.Set(1, cone) == Status.Ok && cones[1].MinCosine == 0.5f && cones[1].Range == 7 && cones[1].NearRadius == 2,
            "a cone by value, both ways");
        Expect(Library.AvailableBackends().Last() == Library.ActiveBackend, "the back ends");
    }

    static void CheckBadInput()
    {
        var data = new float[4];
        Expect(Kernels.Add(new float[3], 1f, data) == Status.SizeMismatch, "arrays of two lengths");
        Expect(Kernels.Add((float[])null, 1f, data) == Status.SizeMismatch, "a null array is empty");
        Expect(Kernels.Add(new Slice<float>(data, 0, 3), 1f, new Slice<float>(data, 1, 3)) == Status.Overlap, "overlap");
        Expect(Kernels.Add(1f, 1f, new Slice<float>(IntPtr.Zero, 9).Subspan(4, 2)) == Status.InvalidArgument, "a null pointer");
        Expect(Kernels.StoreStrided(new Vec3(1, 1, 1), Strided.Of(new Quat[2], 8)) == Status.InvalidArgument,
            "a member that overhangs its struct");
        Expect(Kernels.AddScaled(1f, 1f, 1f, data, new SteerOptions { Where = new MaskSpan() }) == Status.SizeMismatch,
            "an empty mask is not an absent one");
        Expect(ConeSpan.Allocate(1).Set(-1, Cone.SeesNothing) == Status.InvalidArgument, "a negative index");
        Expect(data.All(x => x == 0), "failed calls write nothing");
        ExpectThrow(() => new Slice<float>(data, 2, 3), "a range that leaves its array");
        ExpectThrow(() => ((Slice<float>)data)[4], "an index past the end");
        ExpectThrow(() => new Vec2Span(data, new float[3]), "components of two lengths");
        ExpectThrow(() => new MaskSpan(new ulong[1], 65), "too few words");
        ExpectThrow(() => MaskSpan.Allocate(200).Subspan(1, 64), "a mask cut inside a word");
    }

    static void CheckObjects()
    {
        var position = new Vec2Span(new float[] { 0, 3 }, new float[2]);
        var observers = new Observers2 { Eye = position, Forward = new Vec2(1, 0), Cone = Cone.FromFovDegrees(90), Self = new uint[] { 0, 1 } };
        var targets = new Targets2 { Position = position };
        var sight = new Perception2();
        Expect(sight.Update(observers, targets) == Status.Ok && sight.PairCount == 1 && sight.TargetsOf(0)[0] == 1, "perception");
        Expect(sight.ObserversOf(1, out Slice<uint> seers) == Status.Ok && seers.Length == 1 && seers[0] == 0, "who sees a target");
        Expect(sight.Update(observers, targets, new Query { MaxPairs = 0 }) == Status.TooManyPairs, "a member set to zero");
        Expect(sight.Update(observers, targets, new Query { MaxRays = 0 }) == Status.InvalidArgument, "a limit of no rays");
        sight.Dispose();
        sight.Dispose();
        Expect(sight.Update(observers, targets) == Status.InvalidArgument && sight.TargetsOf(0).Length == 0, "a disposed object");

        using (Tracker2 tracker = new Tracker2(), saved = new Tracker2())
        {
            var ids = new ulong[] { 10, 1UL << 40 };
            var frame = new TrackingFrame { Seconds = 2, ObserverIds = ids, TargetIds = ids };
            Expect(tracker.Update(observers, targets, frame) == Status.Ok && saved.CopyFrom(tracker) == Status.Ok, "tracking");
            Contact2? contact = saved.Contact(ids[0], ids[1]);
            Expect(contact?.Seen == true && contact?.LastSeenPosition.X == 3 && contact?.LastSeenSeconds == 2, "a contact");
            Expect(saved.Contact(ids[1], ids[0]) == null && saved.Gained[0].Target == ids[1], "no contact, and an event");
            Expect(saved.CopyFrom(null) == Status.InvalidArgument, "a null tracker");
        }
    }

    // The sweep's world is so small that its rows rise anyway.
    static void CheckSorted()
    {
        var random = new Random(1);
        var position = Vec2Span.Allocate(1000);
        for (int i = 0; i < position.Length; ++i)
            position.Set(i, new Vec2(random.Next(100), random.Next(100)));
        var observers = new Observers2 { Eye = position, Cone = Cone.FromFovDegrees(360, 10) };
        using (var sight = new Perception2())
            foreach (bool sorted in new[] { false, true })
            {
                sight.Update(observers, new Targets2 { Position = position }, new Query { Sorted = sorted }).ThrowIfFailed();
                bool rise = Enumerable.Range(0, position.Length).Select(sight.TargetsOf)
                    .All(row => Enumerable.Range(1, row.Length - 1).All(k => row[k - 1] < row[k]));
                Expect(rise == sorted, sorted ? "sorted rows" : "a world whose rows do not rise by themselves");
            }
    }

    static void CheckThreads()
    {
        var data = new float[100000];
        int jobs = 0;
        Status status = Library.ForEachRange(new PoolExecutor(), data.Length, range =>
        {
            System.Threading.Interlocked.Increment(ref jobs);
            var part = new Slice<float>(data, range.First, range.Count);
            return Kernels.Add(part, 1f, part);
        });
        Expect(status == Status.Ok && jobs > 1 && data.All(x => x == 1), "kernels inside jobs on the thread pool");
        Expect(Library.ForEachRange(null, 1, null) == Status.InvalidArgument, "a null job");
    }

    static void ExpectShared<T>(Func<IExecutor, T[]> answer, string what)
    {
        var pool = new PoolExecutor();
        Expect(answer(pool).SequenceEqual(answer(null)) && pool.Batches > 0, what + " on the thread pool");
    }

    static void CheckExecutors()
    {
        const int count = 20480, side = 512;
        var random = new Random(1);
        var position = Vec2Span.Allocate(count);
        for (int i = 0; i < count; ++i)
            position.Set(i, new Vec2(random.Next(side), random.Next(side)));
        Cone cone = Cone.FromFovDegrees(360, 5);
        var targets = new Targets2 { Position = position };
        using (var tiles = new TileOccluder())
        using (var sight = new Perception2())
        {
            byte[] pillars = Enumerable.Range(0, side * side).Select(i => (byte)(i % 301 == 0 ? 1 : 0)).ToArray();
            tiles.Set(new GroundGrid(side, side), pillars).ThrowIfFailed();
            sight.Update(new Observers2 { Eye = position, Cone = cone }, targets).ThrowIfFailed();
            ExpectShared(executor =>
            {
                var clear = MaskSpan.Allocate(count);
                Kernels.LineOfSight(new Vec2(200, 200), position, tiles, clear, executor).ThrowIfFailed();
                return clear.Words.ToArray();
            }, "line of sight");
            ExpectShared(executor =>
            {
                using (var fog = new TileFog())
                {
                    fog.Update(tiles, position, position, cone, new FogOptions { Executor = executor }).ThrowIfFailed();
                    return fog.Visible.Words.ToArray();
                }
            }, "the fog");
            ExpectShared(executor =>
            {
                var sum = new float[count];
                Kernels.SumOverTargets(sight, position, targets, position.X, sum, new PairFilter { Executor = executor }).ThrowIfFailed();
                return sum;
            }, "a sum");
        }
    }
}
