// What only C# has of shapes and outlines: meshes that are kept alive, stale points, conversions, and no garbage.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using Sightlane;
using static BindingTests;
using static FailureTests;

static class ShapeTests
{
    static readonly Vec3[] triangle = { new Vec3(0, -1, -1), new Vec3(0, -1, 1), new Vec3(0, 1, 0) };
    static readonly Placements3 atOrigin = new Placements3();

    public static void Run()
    {
        CheckDisposedMeshes();
        CheckChangedMeshes();
        CheckDroppedObjects();
        CheckRefusals();
        CheckScales();
        CheckStalePoints();
        CheckGarbage();
    }

    /// <summary>Counts the blocks that an object holds.</summary>
    static class Heap
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate IntPtr Allocate(IntPtr context, UIntPtr size, UIntPtr alignment);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Deallocate(IntPtr context, IntPtr block, UIntPtr size, UIntPtr alignment);

        static readonly Dictionary<IntPtr, IntPtr> starts = new Dictionary<IntPtr, IntPtr>();
        static readonly Allocate allocate = (context, size, alignment) =>
        {
            IntPtr start = Marshal.AllocHGlobal((int)size + (int)alignment);
            var block = (IntPtr)(((long)start + (long)alignment - 1) & -(long)alignment);
            starts.Add(block, start);
            return block;
        };
        static readonly Deallocate deallocate = (context, block, size, alignment) =>
        {
            Marshal.FreeHGlobal(starts[block]);
            starts.Remove(block);
        };

        public static int Blocks => starts.Count;
        public static NativeAllocator Allocator => new NativeAllocator
        {
            Allocate = Marshal.GetFunctionPointerForDelegate(allocate), Deallocate = Marshal.GetFunctionPointerForDelegate(deallocate),
        };
    }

    static MeshOccluder Wall(NativeAllocator allocator)
    {
        var mesh = new MeshOccluder(allocator);
        mesh.SetTriangles(triangle).ThrowIfFailed();
        return mesh;
    }

    /// <summary>How far along x a ray from -4 gets.</summary>
    static float HitOf(ShapeOccluder3 shapes)
    {
        var fraction = new float[1];
        Kernels.CastRays(new Vec3(-4, 0, 0), new Vec3(4, 0, 0), shapes, fraction).ThrowIfFailed();
        return (float)Math.Round(8 * fraction[0] - 4, 2);
    }

    static void CheckDisposedMeshes()
    {
        using (ShapeOccluder3 first = new ShapeOccluder3(), second = new ShapeOccluder3())
        {
            MeshOccluder mesh = Wall(Heap.Allocator);
            int held = Heap.Blocks;
            Shape3[] kinds = { Shape3.Mesh(mesh), Shape3.Mesh(mesh) };
            first.Set(kinds, atOrigin).ThrowIfFailed();
            first.Set(kinds, atOrigin).ThrowIfFailed();
            second.Set(kinds[0], atOrigin).ThrowIfFailed();
            mesh.Dispose();
            mesh.Dispose();
            Expect(held > 0 && Heap.Blocks == held && HitOf(first) == 0, "a disposed mesh that is still placed");
            ExpectCause(first.Set(kinds, atOrigin), "MeshOccluder has been disposed");
            second.Dispose();
            Expect(Heap.Blocks == held && HitOf(first) == 0, "it outlasts a refused set, and another occluder");
            first.Set(Shape3.Sphere(1), atOrigin).ThrowIfFailed();
            Expect(Heap.Blocks == 0 && HitOf(first) == -1, "it is freed by the set that leaves it out");

            using (mesh = Wall(Heap.Allocator))
                Expect(first.Set(new[] { Shape3.Mesh(mesh), Shape3.Sphere(0) }, atOrigin) != Status.Ok, "a bad kind after an instance");
            Expect(Heap.Blocks == 0, "a refused set keeps nothing");
            using (mesh = Wall(Heap.Allocator))
                first.Set(Shape3.Mesh(mesh), atOrigin).ThrowIfFailed();
        }
        Expect(Heap.Blocks == 0, "a disposed mesh is freed with its occluder");
    }

    static void CheckChangedMeshes()
    {
        using (MeshOccluder mesh = Wall(new NativeAllocator()))
        using (var shapes = new ShapeOccluder3())
        {
            shapes.Set(Shape3.Mesh(mesh), atOrigin).ThrowIfFailed();
            Expect(mesh.SetEnabled(0, 1, false) == Status.Ok && HitOf(shapes) == 4, "an instance follows its mesh");
            Expect(mesh.SetTriangles(new Vec3[0]) == Status.Ok && HitOf(shapes) == 4, "a mesh that is emptied while it is placed");
        }
    }

    // On a thread of its own, since Mono takes whatever is left on a stack for a reference.
    static void Drop(ThreadStart make)
    {
        var thread = new Thread(make);
        thread.Start();
        thread.Join();
        for (int i = 0; i < 2; ++i)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    static void CheckDroppedObjects()
    {
        WeakReference dropped = null;
        using (var shapes = new ShapeOccluder3())
        {
            Drop(() =>
            {
                MeshOccluder mesh = Wall(new NativeAllocator());
                shapes.Set(Shape3.Mesh(mesh), atOrigin).ThrowIfFailed();
                dropped = new WeakReference(mesh.owner);
            });
            Expect(dropped.IsAlive && HitOf(shapes) == 0, "a dropped mesh that is still placed");
        }
        Drop(() =>
        {
            var shapes = new ShapeOccluder3();
            using (MeshOccluder mesh = Wall(Heap.Allocator))
                shapes.Set(Shape3.Mesh(mesh), atOrigin).ThrowIfFailed();
            dropped = new WeakReference(shapes.owner);
        });
        Expect(!dropped.IsAlive && Heap.Blocks > 0, "the finaliser of a dropped occluder leaves the game's allocator alone");
    }

    static void CheckRefusals()
    {
        using (var shapes = new ShapeOccluder2())
        {
            var kinds = new List<Shape2> { Shape2.Circle(1), Shape2.Segments(null) };
            ExpectCause(shapes.Set(kinds, new Placements2()), "instance with no walls", 1);
            kinds[1] = Shape2.Box(new Vec2(1, 2 * Library.MaxShapeSize));
            ExpectCause(shapes.Set(kinds, new Placements2()), "box with a side", 1);
            kinds[1] = Shape2.Capsule(1, 2);
            var three = new Placements2 { Position = new Vec2[3] };
            ExpectCause(shapes.Set(kinds, three), "kind was never set", -1, Status.SizeMismatch);
            three.Kind = 0;
            Expect(shapes.Set(kinds, three) == Status.Ok && shapes.Size == 3, "a kind of 0 is set");
            ExpectCause(Kernels.CastRays(new Vec2(), new Vec2(1, 0), new Occluders2 { shapes, new Physics() }, new float[1]), "callback", 1);
            Expect(shapes.Set(null, new Placements2()) == Status.Ok && shapes.Size == 0, "a null list is empty");
        }
    }

    static void CheckScales()
    {
        var byAxis = new Vec3(3, 1, 1);
        Scale3In[] scales =
        {
            3, new[] { 3f }, new Slice<float>(new[] { 1f, 3f }, 1, 1),
            byAxis, new[] { byAxis }, Strided.Of(new[] { byAxis }), new Vec3Span(new[] { 3f }, new[] { 1f }, new[] { 1f }),
        };
        using (var shapes = new ShapeOccluder3())
            for (int i = 0; i < scales.Length; ++i)
                Expect(shapes.Set(Shape3.Sphere(1), new Placements3 { Scale = scales[i] }) == Status.Ok && HitOf(shapes) == -3, "scale " + i);
    }

    static void CheckStalePoints()
    {
        var outline = new ViewOutline2();
        Func<float, Status> update = range => outline.Update(new Vec2(5, 6), new Vec2(1, 0), Cone.FromFovDegrees(90, range), new Occluders2());
        update(3).ThrowIfFailed();
        Slice<Vec2> points = outline.PointsOf(0);
        Expect(update(Library.Unlimited) == Status.InvalidArgument && points[0] == new Vec2(5, 6), "points outlive a failed update");
        update(3).ThrowIfFailed();
        ExpectThrow<InvalidOperationException>(() => points[0], "stale points");
        points = outline.PointsOf(0);
        outline.Dispose();
        ExpectThrow<ObjectDisposedException>(() => points.ToArray(), "the points of a disposed outline");
    }

    static void CheckGarbage()
    {
        using (MeshOccluder mesh = Wall(new NativeAllocator()))
        using (var shapes = new ShapeOccluder3())
        using (var outline = new ViewOutline3())
        {
            Shape3[] kinds = { Shape3.Mesh(mesh), Shape3.Capsule(0.3f, 1.8f), Shape3.Sphere(2).WithSightDepth(9) };
            var list = new List<Shape3>(kinds);
            var placed = new Placements3 { Position = triangle, Scale = new[] { 1f, 2f, 1f } };
            var output = new float[3];
            var options = new CastOptions3 { Normal = Vec3Span.Allocate(3), Element = new uint[3] };
            var eye = new Vec3(-4, 0, 0);
            long start = 0;
            int points = 0;
            for (int frame = 0; frame < 20; ++frame)
            {
                if (frame == 1)
                    start = GC.GetAllocatedBytesForCurrentThread();
                shapes.Set(Shape3.Mesh(mesh), placed).ThrowIfFailed();
                shapes.Set(list, placed).ThrowIfFailed();
                shapes.Set(kinds, placed).ThrowIfFailed();
                Kernels.Clarity(eye, triangle, shapes, output).ThrowIfFailed();
                Kernels.CastRays(eye, triangle, shapes, output, options).ThrowIfFailed();
                outline.Update(eye, new Vec3(1, 0, 0), Cone.FromFovDegrees(90, 9), shapes).ThrowIfFailed();
                foreach (Vec3 point in outline.PointsOf(0))
                    ++points;
            }
            long garbage = GC.GetAllocatedBytesForCurrentThread() - start;
            GC.KeepAlive(new byte[64]);
            Expect(garbage == 0 && points > 0 && GC.GetAllocatedBytesForCurrentThread() > start, $"frames of shapes made {garbage} bytes of garbage");
        }
    }
}
