// Stand-ins for the few parts of Unity that the package and the manual use, with the signatures that Unity documents.
// Like Unity's editor, they throw for physics off the main thread, and for a write to an array that a job reads.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);

        // These could make a 2D and a 3D overload ambiguous.
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);
        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        // These could make a comparison with a Vec3 ambiguous.
        public static bool operator ==(Vector3 a, Vector3 b) => a.Equals(b);
        public static bool operator !=(Vector3 a, Vector3 b) => !a.Equals(b);
        public override bool Equals(object other) => other is Vector3 v && (x, y, z) == (v.x, v.y, v.z);
        public override int GetHashCode() => (x, y, z).GetHashCode();
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }

    public struct LayerMask
    {
        int mask;
        public static implicit operator int(LayerMask layers) => layers.mask;
        public static implicit operator LayerMask(int value) => new LayerMask { mask = value };
    }

    public class Object { public string name { get; set; } }
    public class MonoBehaviour : Object { }

    public class Transform : Object
    {
        public Vector3 position { get; set; }
        public Vector3 forward { get; set; }
    }

    public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

    public class Physics
    {
        // The scene has one wall, on layer 3: the plane x = 5.
        public static bool Linecast(Vector3 start, Vector3 end, int layerMask = ~4,
            QueryTriggerInteraction queryTriggerInteraction = QueryTriggerInteraction.UseGlobal) =>
            Thread.CurrentThread == StandIns.MainThread
                ? (layerMask & 1 << 3) != 0 && start.x < 5 != end.x < 5
                : throw new InvalidOperationException("Physics is for the main thread.");
    }

    public class Debug
    {
        public static void Log(object message) => StandIns.Log.Add(message.ToString());
    }

    /// <summary>What the checks set and read. Unity has nothing like it.</summary>
    public static class StandIns
    {
        public static readonly List<string> Log = new List<string>();
        public static Thread MainThread;
        public static IntPtr ReadByAJob;
    }
}

namespace Unity.Collections
{
    public enum Allocator { Temp = 2, TempJob, Persistent }

    public unsafe struct NativeArray<T> : IDisposable where T : struct
    {
        internal IntPtr Buffer;
        public int Length { get; }

        public NativeArray(T[] array, Allocator allocator)
        {
            Length = array.Length;
            Buffer = Marshal.AllocHGlobal(MemoryMarshal.AsBytes(array.AsSpan()).Length);
            array.CopyTo(AsSpan());
        }

        public T this[int index] => AsSpan()[index];
        public Span<T> AsSpan() => new Span<T>((void*)Buffer, Length);
        public void Dispose() => Marshal.FreeHGlobal(Buffer);

        // These could make a plain overload and its span twin ambiguous.
        public static implicit operator Span<T>(in NativeArray<T> source) => source.AsSpan();
        public static implicit operator ReadOnlySpan<T>(in NativeArray<T> source) => source.AsSpan();
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            (void*)nativeArray.Buffer;

        public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            nativeArray.Buffer != UnityEngine.StandIns.ReadByAJob
                ? (void*)nativeArray.Buffer
                : throw new InvalidOperationException("A job reads this array.");
    }
}
