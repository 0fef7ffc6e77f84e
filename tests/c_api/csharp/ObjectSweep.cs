// Every call that is not a kernel, in the order of answers.cpp, and with its answers. Reflection lets one text serve
// 2D and 3D, and shows a member that the sweep has missed.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Sightlane;

static class ObjectSweep
{
    const int ObserverCount = 40, Most = Scene.Most;
    static readonly HashSet<MethodInfo> called = new HashSet<MethodInfo>();
    static Queue<string[]> expected;
    static Scene scene;

    public static void Run(string[][] answers)
    {
        scene = new Scene(answers);
        expected = new Queue<string[]>(answers.Where(line => line[0] == "call"));
        CompareValues();
        CompareWalls();
        CompareShapes();
        foreach (int d in new[] { 2, 3 })
            foreach (bool everything in new[] { false, true })
            {
                var world = new World(d, everything);
                ComparePerception(world);
                CompareTracker(world);
            }
        BindingTests.Expect(expected.Count == 0, "C++ made more calls");
        foreach (Type type in typeof(Library).Assembly.GetExportedTypes().Where(t => t.IsClass && typeof(IDisposable).IsAssignableFrom(t)))
            foreach (MethodInfo method in type.GetMethods().Where(m => m.DeclaringType == type && m.Name != "Dispose"))
                BindingTests.Expect(called.Contains(method), $"the sweep does not call {type.Name}.{method.Name}");
    }

    /// <summary>A value as its numbers, in the order of its members. A float is its bits.</summary>
    static string Text(object value)
    {
        if (value == null) return "";
        if (value is float) return " " + BitConverter.ToUInt32(BitConverter.GetBytes((float)value), 0);
        if (value is double) return " " + (ulong)BitConverter.DoubleToInt64Bits((double)value);
        if (value is Status) return " " + KernelSweep.Outcome((Status)value);
        if (value is bool || value is Enum) return " " + Convert.ToInt32(value);
        if (value is IConvertible) return " " + value;
        if (value is Cone)
        {
            var cone = (Cone)value;
            return Text(cone.Valid) + Text(cone.MinCosine) + Text(cone.Range) + Text(cone.NearRadius);
        }
        if (value is GroundGrid)
        {
            var grid = (GroundGrid)value;
            return Text(grid.Width) + Text(grid.Height) + Text(grid.CellSize) + Text(grid.Origin) + Text(grid.Up);
        }
        Type type = value.GetType();
        PropertyInfo item = type.GetProperty("Item");
        if (item != null)
            return string.Concat(Enumerable.Range(0, (int)Member(value, "Length")).Select(i => Text(item.GetValue(value, new object[] { i }))));
        return string.Concat(type.GetFields().Select(field => Text(field.GetValue(value)))) +
            string.Concat(type.GetProperties().Where(p => p.PropertyType == typeof(bool)).Select(p => Text(p.GetValue(value))));
    }

    static object Member(object value, string name) =>
        value.GetType().GetField(name)?.GetValue(value) ?? value.GetType().GetProperty(name).GetValue(value);

    static void Say(string call, params object[] values)
    {
        string[] cpp = expected.Dequeue();
        BindingTests.Expect(cpp[1] == call && cpp[2] == string.Concat(values.Select(Text)),
            $"{call} differs from C++'s {cpp[1]}, {expected.Count} calls before the end");
    }

    /// <summary>Calls a method or a property, and compares its result, then its outputs.</summary>
    static object Call(object target, string name, params object[] arguments)
    {
        MethodInfo method = target.GetType().GetMethods().Single(m => (m.Name == name || m.Name == "get_" + name) && Scene.Fit(m, arguments) != null);
        arguments = Scene.Fit(method, arguments);
        called.Add(method);
        object result = method.Invoke(target, arguments);
        Say(name, new[] { result }.Concat(method.GetParameters().Where(p => p.IsOut).Select(p => arguments[p.Position])).ToArray());
        return result;
    }

    static IDisposable Create(string type) =>
        (IDisposable)Activator.CreateInstance(Type.GetType("Sightlane." + type), new NativeAllocator());

    static void CompareValues()
    {
        Say("Cone", Cone.FromFovDegrees(70, 3), Cone.FromFovRadians(2, 5).WithNearRadius(1), Cone.FromCosine(0.25f),
            Cone.SeesNothing.Valid, Cone.FromCosine(2).Valid);
        MaskSpan mask = scene.Mask(0, Most);
        Say("Mask", mask.Count(), mask.Any(), mask.All());
        Say("Library", Library.Split(1000, 3, 1), Library.MaskWords(65), Library.Version, Library.VersionString,
            Library.FloatModeIsDefault, Library.AvailableBackends().Length, Library.ActiveBackend.Describe(),
            Status.Overlap.Describe(), Library.SetBackend(Library.ActiveBackend));
    }

    /// <summary>The object's own implicit conversion.</summary>
    static object As(string type, object source)
    {
        MethodInfo conversion = source.GetType().GetMethods().Single(m => m.Name == "op_Implicit" && m.ReturnType.Name == type);
        called.Add(conversion);
        return conversion.Invoke(null, new[] { source });
    }

    static void CompareSight(int d, object walls)
    {
        MaskSpan clear = MaskSpan.Allocate(Most);
        object eye = scene.Vectors(d, "inputs", 0, Most), target = scene.Vectors(d, "inputs", 4, Most), list = As("Occluders" + d, walls);
        Say("Sight", d == 2
            ? Kernels.LineOfSight((Vec2Span)eye, (Vec2Span)target, (Occluders2)list, clear)
            : Kernels.LineOfSight((Vec3Span)eye, (Vec3Span)target, (Occluders3)list, clear), clear);
    }

    static readonly GroundGrid grid = new GroundGrid(8, 6, 0.5f, new Vec2(-2, -1.5f), UpAxis.Z);
    static Slice<byte> Solid => Enumerable.Range(0, 48).Select(i => (byte)(i % 11 == 0 ? i : 0)).ToArray();

    static void CompareWalls()
    {
        using (IDisposable tiles = Create("TileOccluder"), terrain = Create("TerrainOccluder"),
            segments = Create("SegmentOccluder"), mesh = Create("MeshOccluder"))
        {
            Call(tiles, "Set", grid, (Slice<bool>)new bool[47]);
            Call(tiles, "Set", grid, Solid);
            Call(terrain, "Set", grid, scene.Floats("inputs", 8, 48));
            Call(segments, "Set", (Vec2In)(Vec2Span)scene.Vectors(2, "inputs", 8, 6), (Vec2In)(Vec2Span)scene.Vectors(2, "inputs", 12, 6));
            Call(mesh, "Set", (Vec3In)((Vec3Span)scene.Vectors(3, "inputs", 8, Most)).ToArray(), scene.Indices(36));
            Call(tiles, "SetTile", 7, 2, true);
            Call(terrain, "SetHeight", 7, 2, 3f);
            Call(segments, "SetEnabled", 1, 2, false);
            Call(mesh, "SetEnabled", 1, 2, false);
            Call(tiles, "Grid");
            Call(terrain, "Grid");
            Call(segments, "Size");
            Call(mesh, "Size");
            for (int i = -1; i < 64; ++i)
            {
                Call(tiles, "Solid", i % 8, i / 8);
                Call(terrain, "Height", i % 8, i / 8);
                Call(segments, "Enabled", i);
                Call(mesh, "Enabled", i);
            }
            MaskSpan onSolid = MaskSpan.Allocate(Most);
            Call(tiles, "SolidAt", (Vec2In)(Vec2Span)scene.Vectors(2, "inputs", 0, Most), onSolid);
            Say("OnSolid", onSolid);
            Call(tiles, "SolidAt", (Vec3In)(Vec3Span)scene.Vectors(3, "inputs", 4, Most), onSolid);
            Say("OnSolid", onSolid);
            CompareSight(2, tiles);
            CompareSight(2, segments);
            foreach (object walls in new[] { tiles, terrain, mesh })
                CompareSight(3, walls);

            Func<int, int, Vec3In> vertices = (k, n) => (Vec3Span)scene.Vectors(3, "inputs", 4 * k, n);
            Call(terrain, "Set", grid, scene.Floats("inputs", 12, 48), CellSplit.Falling);
            CompareSight(3, terrain);
            Call(mesh, "Set", vertices(3, Most), scene.Indices(36), UpAxis.Z);
            CompareSight(3, mesh);
            Call(mesh, "Set", vertices(2, Most), (Slice<ushort>)scene.Indices(30).Select(i => (ushort)i).ToArray(), UpAxis.Z);
            CompareSight(3, mesh);
            Call(mesh, "SetTriangles", vertices(2, 30), UpAxis.Z);
            CompareSight(3, mesh);
            CompareFog(tiles);
        }
    }

    static void CompareFog(object tiles)
    {
        Func<int, int, Vec2In> vectors = (k, n) => (Vec2Span)scene.Vectors(2, "inputs", 4 * k, n);
        MaskSpan lit = MaskSpan.Allocate(Most);
        using (IDisposable fog = Create("TileFog"))
        {
            Call(fog, "Update", tiles, vectors(0, 5), vectors(1, 5), (ConeIn)Cone.FromFovDegrees(100, 2), new FogOptions { Where = scene.Mask(1, 5) });
            var visible = (MaskSpan)Call(fog, "Visible");
            BindingTests.Expect(visible.Any() && !visible.All(), "a fog that shows something");
            Call(fog, "Grid");
            Call(fog, "VisibleAt", vectors(2, Most), lit);
            Say("Lit", lit);
            Vec3In places = (Vec3Span)scene.Vectors(3, "inputs", 12, Most);
            Call(fog, "VisibleAt", places, lit);
            Say("Lit", lit);
            Call(fog, "VisibleAt", vectors(2, Most), (FloatIn)0.25f, lit);
            Say("Lit", lit);
            Call(fog, "VisibleAt", places, (FloatIn)0.25f, lit);
            Say("Lit", lit);
        }
    }

    static object Input(int d, int k, int n) => Scene.Convert(scene.Vectors(d, "inputs", 4 * k, n), Type.GetType($"Sightlane.Vec{d}In"));

    static void CompareOutlines(int d, object walls)
    {
        object all = Scene.New("OutlineOptions" + d, "Tolerance", 0.125f, "SeesThrough", new uint[] { 1, 0, 1, 0 }, "Up", new Vec3(0, 0, 1));
        using (IDisposable outline = Create("ViewOutline" + d))
            foreach (object options in new[] { Scene.New("OutlineOptions" + d), all })
            {
                Call(outline, "Update", Input(d, 0, 4), Input(d, 1, 4), (ConeIn)Cone.FromFovDegrees(200, 3), As("Occluders" + d, walls), options);
                Call(outline, "ObserverCount");
                for (int i = 0; i <= 4; ++i)
                    Call(outline, "PointsOf", i);
            }
    }

    static void CompareShapes<TShape>(int d, params TShape[] kinds)
    {
        using (IDisposable shapes = Create("ShapeOccluder" + d))
        {
            object placed = Scene.New("Placements" + d, "Position", Input(d, 4, 5));
            Call(shapes, "Set", kinds[0], placed);
            CompareSight(d, shapes);
            Call(shapes, "Set", kinds, placed);
            CompareSight(d, shapes);
            CompareOutlines(d, shapes);
            Scene.With(placed, "Kind", new uint[] { 4, 0, 3, 1, 2 }, "Scale", scene.Floats("inputs", 23, 5),
                d == 2 ? "Forward" : "Rotation", scene.Vectors(d == 2 ? 2 : 4, "inputs", 20, 5));
            Call(shapes, "Set", kinds, placed);
            CompareSight(d, shapes);
            Call(shapes, "Size");
        }
    }

    static void CompareShapes()
    {
        Say("Limits", Library.MinShapeSize, Library.MaxShapeSize, Library.MinShapeScale, Library.MaxShapeScale, Library.MaxShapes);
        using (var segments = new SegmentOccluder())
        using (var mesh = new MeshOccluder())
        {
            Call(segments, "Set", Input(2, 2, 2), Input(2, 3, 2));
            Call(mesh, "SetTriangles", Input(3, 2, 12), UpAxis.Y);
            CompareShapes(2, Shape2.Segments(segments), Shape2.Circle(0.3f), Shape2.Box(new Vec2(0.25f, 0.5f)),
                Shape2.Capsule(0.2f, 0.9f), Shape2.Circle(1).WithSightDepth(1.5f));
            CompareShapes(3, Shape3.Mesh(mesh), Shape3.Sphere(0.3f), Shape3.Box(new Vec3(0.25f, 0.5f, 0.75f)),
                Shape3.Capsule(0.2f, 0.9f), Shape3.Sphere(1).WithSightDepth(1.5f));
        }
    }

    sealed class World
    {
        public readonly int D;
        public readonly object Observers, Targets;
        public readonly Slice<ulong> ObserverIds, TargetIds;
        public TrackingFrame Frame;
        public TrackingOptions Options;

        public object Vectors(int k, int n) => scene.Vectors(D, "inputs", 4 * k, n);

        public World(int d, bool everything)
        {
            D = d;
            Slice<ulong> ids = Enumerable.Range(0, ObserverCount + Most).Select(i => (1UL << 40) - (ulong)i).ToArray();
            Observers = Scene.New("Observers" + d,
                "Eye", Vectors(0, ObserverCount), "Forward", Vectors(1, ObserverCount), "Cone", Cone.FromFovDegrees(120, 2.5f));
            Targets = Scene.New("Targets" + d, "Position", Vectors(2, Most));
            ObserverIds = ids.Subspan(0, ObserverCount);
            TargetIds = ids.Subspan(ObserverCount, Most);
            Frame = new TrackingFrame { ObserverIds = ObserverIds, TargetIds = TargetIds };
            if (!everything)
                return;
            Scene.With(Observers, "Self", scene.Indices(ObserverCount), "SeesLayers", 6u, "VerticalFovDegrees", 50f, "Up", new Vec3(0, 0, 1));
            Scene.With(Observers, "Occluders", Physics.List(d), "Where", new MaskSpan(new[] { ~0x1021UL }, ObserverCount));
            Scene.With(Observers, "SeesThrough", new Slice<uint>(scene.At("some_indices", 4), ObserverCount));
            Scene.With(Targets, "Layers", scene.Indices(Most), "Radius", 0.125f);
            Frame.GainCone = Cone.FromFovDegrees(90, 1.5f);
            Frame.VisibilityFactor = scene.Floats("inputs", 12, Most);
            Frame.ConeFactor = 0.75f;
            Options = new TrackingOptions
            {
                Occlusion = true, RayBudget = 500, MemorySeconds = 0.3f, FillPerSecond = 9, DrainPerSecond = 0.25f,
                AlertThreshold = 0.5f, Query = new Query { Nearest = 30, MaxPairs = 5000, Sorted = true },
                FillOnGain = false, MinVisibility = 0.01f, EdgeVisibility = 0.2f, LoseAfterSeconds = 0.25f,
            };
        }
    }

    static void CompareCounts(object source, World world)
    {
        var pairs = (PairView)As("PairView", source);
        Slice<float> counts = new float[ObserverCount];
        Say("Counts", world.D == 2
            ? Kernels.CountTargets(pairs, ((Observers2)world.Observers).Eye, (Targets2)world.Targets, counts)
            : Kernels.CountTargets(pairs, ((Observers3)world.Observers).Eye, (Targets3)world.Targets, counts), counts);
    }

    static void CompareExplanations(World world)
    {
        for (int i = 0; i <= Most; ++i)
        {
            Explanation why;
            Status status = world.D == 2
                ? Kernels.Explain((Observers2)world.Observers, (Targets2)world.Targets, i % ObserverCount, i, out why, new Query { Nearest = 5 })
                : Kernels.Explain((Observers3)world.Observers, (Targets3)world.Targets, i % ObserverCount, i, out why, new Query { Nearest = 5 });
            Say("Explain", status);
            if (status == Status.Ok)
                Say("Why", why, why.Describe(), why.Reason.Describe());
        }
    }

    static void ComparePerception(World world)
    {
        using (IDisposable sight = Create("Perception" + world.D))
        {
            Call(sight, "Update", world.Observers, world.Targets, new Query { MaxPairs = 1 });
            Call(sight, "Update", world.Observers, world.Targets, new Query { MaxRays = 1 });
            Call(sight, "Update", world.Observers, world.Targets, world.Options.Query);
            BindingTests.Expect((long)Call(sight, "PairCount") > 100, "a world in which much is seen");
            Call(sight, "ObserverCount");
            Call(sight, "TargetCount");
            CompareCounts(sight, world);
            CompareExplanations(world);
            for (int i = 0; i <= Most; ++i)
            {
                Call(sight, "TargetsOf", i);
                Call(sight, "ObserversOf", i, null);
            }
        }
    }

    static void CompareChanges(object tracker, World world)
    {
        ulong observer = world.ObserverIds[1];
        Slice<ulong> targets = world.TargetIds;
        Vec3 place = ((Vec3Span)scene.Vectors(3, "inputs", 20, 1))[0], offset = ((Vec3Span)scene.Vectors(3, "inputs", 24, 1))[0];
        Call(tracker, "Stimulate", world.D == 2
            ? (object)(Slice<Stimulus2>)new[] { new Stimulus2 { Observer = observer, Target = targets[0], Position = new Vec2(place.X, place.Y), Amount = 0.75f, AgeSeconds = 0.125f } }
            : (Slice<Stimulus3>)new[] { new Stimulus3 { Observer = observer, Target = targets[0], Position = place, Amount = 0.75f, AgeSeconds = 0.125f } });
        Call(tracker, "Forget", observer, targets[1]);
        Call(tracker, "ForgetTarget", targets[2]);
        Call(tracker, "ShiftOrigin", world.D == 2 ? (object)new Vec2(offset.X, offset.Y) : offset);
        Slice<byte> bytes = new byte[(int)Call(tracker, "SavedSize")];
        Call(tracker, "Save", bytes);
        Say("Bytes", bytes);
        Call(tracker, "ForgetTarget", targets[3]);
        Call(tracker, "Load", bytes);
    }

    static void CompareTracker(World world)
    {
        using (IDisposable tracker = Create("Tracker" + world.D), copy = Create("Tracker" + world.D))
        {
            for (int step = 0; step < 6; ++step)
            {
                world.Frame.Seconds += 0.25;
                world.Frame.Hold = step == 2 ? new MaskSpan(new[] { 0x3333UL }, ObserverCount) : (MaskSpan?)null;
                Scene.With(world.Targets, "Position", world.Vectors(2 + step / 2, Most));
                Call(tracker, "Update", world.Observers, world.Targets, world.Frame, world.Options);
                foreach (string result in new[] { "Gained", "Lost", "Alerted", "Calmed", "Forgotten", "RayIndices", "PairCount" })
                    Call(tracker, result);
                object rays = Call(tracker, "Rays");
                ulong[] clear = Enumerable.Repeat(scene.Mask(0, 64).Words[0], 8).ToArray();
                Call(tracker, "Answer", Member(rays, "Ticket"), new MaskSpan(clear, (int)Member(rays, "Length")));
                if (step == 3)
                    CompareChanges(tracker, world);
            }
            CompareCounts(tracker, world);
            for (int i = 0; i < ObserverCount; ++i)
            {
                Call(tracker, "Explain", world.Observers, world.Targets, world.Frame, world.Options, i, 3 * i, null);
                Call(tracker, "TargetsOf", i);
            }
            world.Frame.Grouped = true;
            Call(tracker, "Update", world.Observers, world.Targets, world.Frame, world.Options);
            Call(copy, "CopyFrom", tracker);
            foreach (ulong observer in world.ObserverIds)
            {
                Call(copy, "ContactCount", observer);
                Call(copy, "ContactsOf", observer, world.D == 2 ? (object)(Slice<Contact2>)new Contact2[20] : (Slice<Contact3>)new Contact3[20]);
                Call(copy, "Contact", observer, world.TargetIds[0]);
            }
        }
    }
}
