// Sightlane for C#: one file over the shared library sightlane_c. It needs C# 7 and unsafe code allowed; your
// own code needs neither.
//
// Names are the C++ ones in PascalCase, and the C++ headers state each call's contract. Every array argument is
// a managed array or native memory, and is never copied. A managed array is pinned for one call and free to
// move between calls. After its first use on a thread, a call makes no garbage.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

#pragma warning disable 649 // Native code assigns some fields.

namespace Sightlane
{
    /// <summary>Anything but Ok means that the call has written nothing.</summary>
    public enum Status { Ok, SizeMismatch, Overlap, InvalidArgument, UnsupportedBackend, OutOfMemory, TooManyPairs }
    public enum Backend { Scalar, Sse2, Avx2, Avx512, Neon }
    public enum Comparison { Less, LessEqual, Greater, GreaterEqual, Equal, NotEqual }
    public enum Prefer { Central, Nearest }

    public static unsafe class Library
    {
        public const float Unlimited = float.PositiveInfinity;
        public const uint NoIndex = uint.MaxValue;
        public const uint AllLayers = uint.MaxValue;
        public const uint MaxAnswerDelay = 3;

        public static int Version => Native.sl_version();
        public static string VersionString => Marshal.PtrToStringAnsi(Native.sl_version_string());
        public static Backend ActiveBackend => Native.sl_active_backend();
        public static bool FloatModeIsDefault => Native.sl_float_mode_is_default() != 0;
        public static Status SetBackend(Backend backend) => Native.sl_set_backend(backend);
        public static int MaskWords(int size) => (int)(((ulong)Native.Size(size) + 63) / 64);

        /// <summary>A new array, narrowest first.</summary>
        public static Backend[] AvailableBackends()
        {
            var backends = new Backend[(int)Native.sl_available_backends(null, UIntPtr.Zero)];
            fixed (Backend* first = backends)
                Native.sl_available_backends(first, (UIntPtr)backends.Length);
            return backends;
        }

        public static string Describe(this Backend backend) =>
            Marshal.PtrToStringAnsi(Native.sl_backend_to_string(backend));

        /// <summary>The status's name, its cause and its cure.</summary>
        public static string Describe(this Status status) =>
            Marshal.PtrToStringAnsi(Native.sl_status_to_string(status));

        /// <summary>C# cannot make you look at a result, so end a call with this unless you do.</summary>
        public static void ThrowIfFailed(this Status status)
        {
            if (status != Status.Ok)
                throw new InvalidOperationException(status.Describe());
        }

        public static JobRange Split(int count, int parts, int i) =>
            new JobRange(Native.sl_split(Native.Size(count), Native.Size(parts), Native.Size(i)));

        /// <summary>An exception from the job ends the process: it cannot cross native code.</summary>
        public static Status ForEachRange(IExecutor executor, int count, Func<JobRange, Status> job)
        {
            using (var pins = Pins.Open())
                return Native.sl_for_each_range(pins.Pin(executor), Native.Size(count),
                    job != null ? Callbacks.Job : IntPtr.Zero, pins.Hold(job));
        }
    }

    // ---- Values

    public struct Vec2
    {
        public float X, Y;

        public Vec2(float x, float y) { X = x; Y = y; }
    }

    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public struct Quat
    {
        public float X, Y, Z, W;

        public Quat(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
    }

    public struct Origin2
    {
        public double X, Y;

        public Origin2(double x, double y) { X = x; Y = y; }
    }

    public struct Origin3
    {
        public double X, Y, Z;

        public Origin3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    /// <summary>Make one with a From method, or take SeesNothing: default(Cone) sees a target at the eye.</summary>
    public struct Cone
    {
        internal Vec3 Packed;

        public static Cone SeesNothing => Native.sl_cone_default();
        public static Cone FromFovDegrees(float fullAngle, float range = Library.Unlimited) =>
            Native.sl_cone_from_fov_degrees(fullAngle, range);
        public static Cone FromFovRadians(float fullAngle, float range = Library.Unlimited) =>
            Native.sl_cone_from_fov_radians(fullAngle, range);
        public static Cone FromCosine(float minCosine, float range = Library.Unlimited) =>
            Native.sl_cone_from_cosine(minCosine, range);

        public Cone WithNearRadius(float radius) => Native.sl_cone_with_near_radius(this, radius);
        public bool Valid => Native.sl_cone_valid(this) != 0;
        public float MinCosine => Native.sl_cone_min_cosine(this);
        public float Range => Native.sl_cone_range(this);
        public float NearRadius => Native.sl_cone_near_radius(this);
    }

    // ---- Arrays

    /// <summary>Part or all of a managed array, or native memory. It owns nothing, and serves as view and span.</summary>
    public unsafe struct Slice<T> where T : struct
    {
        internal readonly T[] Array;
        internal readonly int First;
        internal readonly IntPtr Address;
        public readonly int Size;

        public Slice(T[] array, int first, int count) : this(array, first, IntPtr.Zero, count)
        {
            Native.CheckRange(first, count, array?.Length ?? 0);
        }

        /// <summary>The memory must hold <c>count</c> elements, and stay where it is during each call.</summary>
        public Slice(IntPtr address, int count) : this(null, 0, address, (int)Native.Size(count)) { }

        internal Slice(Native.SlArray array) : this(array.data, (int)array.size) { }

        Slice(T[] array, int first, IntPtr address, int count)
        {
            Array = array;
            First = first;
            Address = address;
            Size = count;
        }

        public static implicit operator Slice<T>(T[] array) => new Slice<T>(array, 0, array?.Length ?? 0);

        public T this[int i]
        {
            get
            {
                Native.CheckRange(i, 1, Size);
                return Array != null ? Array[First + i] : Element<T>.Read(AddressOf(i));
            }
        }

        public Slice<T> Subspan(int first, int count)
        {
            Native.CheckRange(first, count, Size);
            return Array != null ? new Slice<T>(Array, First + first, count) : new Slice<T>(AddressOf(first), count);
        }

        // Null stays null, so that a call still refuses it.
        internal IntPtr AddressOf(int i) =>
            Address == IntPtr.Zero ? Address : (IntPtr)((byte*)Address + (long)i * Element<T>.Bytes);

        public Enumerator GetEnumerator() => new Enumerator { slice = this, index = -1 };

        public struct Enumerator
        {
            internal Slice<T> slice;
            internal int index;

            public T Current => slice[index];
            public bool MoveNext() => ++index < slice.Size;
        }
    }

    public struct Vec2Span
    {
        public readonly Slice<float> X, Y;

        public Vec2Span(Slice<float> x, Slice<float> y)
        {
            if (y.Size != x.Size)
                throw new ArgumentException(Status.SizeMismatch.Describe());
            X = x; Y = y;
        }

        internal Vec2Span(Native.SlVec2Span s)
            : this(Floats.At(s.x, s.size), Floats.At(s.y, s.size)) { }

        /// <summary>New managed arrays, of zeros.</summary>
        public static Vec2Span Allocate(int size) =>
            new Vec2Span(new float[size], new float[size]);

        public int Size => X.Size;
        public Vec2 this[int i] => new Vec2(X[i], Y[i]);
        public void Set(int i, Vec2 v) { X.Set(i, v.X); Y.Set(i, v.Y); }
        public Vec2Span Subspan(int first, int count) =>
            new Vec2Span(X.Subspan(first, count), Y.Subspan(first, count));
    }

    public struct Vec3Span
    {
        public readonly Slice<float> X, Y, Z;

        public Vec3Span(Slice<float> x, Slice<float> y, Slice<float> z)
        {
            if (y.Size != x.Size || z.Size != x.Size)
                throw new ArgumentException(Status.SizeMismatch.Describe());
            X = x; Y = y; Z = z;
        }

        internal Vec3Span(Native.SlVec3Span s)
            : this(Floats.At(s.x, s.size), Floats.At(s.y, s.size), Floats.At(s.z, s.size)) { }

        /// <summary>New managed arrays, of zeros.</summary>
        public static Vec3Span Allocate(int size) =>
            new Vec3Span(new float[size], new float[size], new float[size]);

        public int Size => X.Size;
        public Vec3 this[int i] => new Vec3(X[i], Y[i], Z[i]);
        public void Set(int i, Vec3 v) { X.Set(i, v.X); Y.Set(i, v.Y); Z.Set(i, v.Z); }
        public Vec3Span Subspan(int first, int count) =>
            new Vec3Span(X.Subspan(first, count), Y.Subspan(first, count), Z.Subspan(first, count));
    }

    public struct QuatSpan
    {
        public readonly Slice<float> X, Y, Z, W;

        public QuatSpan(Slice<float> x, Slice<float> y, Slice<float> z, Slice<float> w)
        {
            if (y.Size != x.Size || z.Size != x.Size || w.Size != x.Size)
                throw new ArgumentException(Status.SizeMismatch.Describe());
            X = x; Y = y; Z = z; W = w;
        }

        /// <summary>New managed arrays, of zeros.</summary>
        public static QuatSpan Allocate(int size) =>
            new QuatSpan(new float[size], new float[size], new float[size], new float[size]);

        public int Size => X.Size;
        public Quat this[int i] => new Quat(X[i], Y[i], Z[i], W[i]);
        public void Set(int i, Quat v) { X.Set(i, v.X); Y.Set(i, v.Y); Z.Set(i, v.Z); W.Set(i, v.W); }
        public QuatSpan Subspan(int first, int count) =>
            new QuatSpan(X.Subspan(first, count), Y.Subspan(first, count),
                Z.Subspan(first, count), W.Subspan(first, count));
    }

    static unsafe class Floats
    {
        public static Slice<float> At(IntPtr address, UIntPtr size) => new Slice<float>(address, (int)size);

        public static void Set(this Slice<float> slice, int i, float value)
        {
            Native.CheckRange(i, 1, slice.Size);
            if (slice.Array != null)
                slice.Array[slice.First + i] = value;
            else
                *(float*)slice.AddressOf(i) = value;
        }
    }

    /// <summary>One cone per agent, in three arrays. Set every element of your own before a call reads it.</summary>
    public struct ConeSpan
    {
        public readonly Vec3Span Storage;

        public ConeSpan(Vec3Span storage) { Storage = storage; }

        /// <summary>New managed arrays, of cones that see nothing.</summary>
        public static ConeSpan Allocate(int size)
        {
            var storage = Vec3Span.Allocate(size);
            Vec3 blind = Cone.SeesNothing.Packed;
            for (int i = 0; i < size; ++i)
                storage.Set(i, blind);
            return new ConeSpan(storage);
        }

        public int Size => Storage.Size;
        public Cone this[int i] => new Cone { Packed = Storage[i] };
        public ConeSpan Subspan(int first, int count) => new ConeSpan(Storage.Subspan(first, count));

        public Status Set(int i, Cone cone)
        {
            using (var pins = Pins.Open())
                return Native.sl_cone_span_set(pins.Pin(Storage), (UIntPtr)unchecked((uint)i), cone);
        }
    }

    /// <summary>One bit per element: bit i % 64 of word i / 64. foreach visits the set indices.</summary>
    public unsafe struct MaskSpan
    {
        public readonly Slice<ulong> Words;
        public readonly int Size;

        public MaskSpan(Slice<ulong> words, int size)
        {
            Words = words.Subspan(0, Library.MaskWords(size));
            Size = size;
        }

        /// <summary>A new managed array, of clear bits.</summary>
        public static MaskSpan Allocate(int size) => new MaskSpan(new ulong[Library.MaskWords(size)], size);

        public bool this[int i]
        {
            get
            {
                Native.CheckRange(i, 1, Size);
                return (Words[i / 64] >> (i % 64) & 1) != 0;
            }
        }

        public void Set(int i, bool value)
        {
            if (this[i] == value)
                return;
            if (Words.Array != null)
                Words.Array[Words.First + i / 64] ^= 1UL << (i % 64);
            else
                *(ulong*)Words.AddressOf(i / 64) ^= 1UL << (i % 64);
        }

        /// <summary><c>first</c> is a multiple of 64, as Split gives.</summary>
        public MaskSpan Subspan(int first, int count)
        {
            Native.CheckRange(first, count, Size);
            if (first % 64 != 0)
                throw new ArgumentException("Part of a mask starts at a multiple of 64.", nameof(first));
            return new MaskSpan(Words.Subspan(first / 64, Library.MaskWords(count)), count);
        }

        public int Count() { using (var pins = Pins.Open()) return (int)Native.sl_mask_view_count(pins.Pin(this)); }
        public bool Any() { using (var pins = Pins.Open()) return Native.sl_mask_view_any(pins.Pin(this)) != 0; }
        public bool All() { using (var pins = Pins.Open()) return Native.sl_mask_view_all(pins.Pin(this)) != 0; }

        public Enumerator GetEnumerator() => new Enumerator { mask = this, index = -1 };

        public struct Enumerator
        {
            internal MaskSpan mask;
            internal long index;

            public int Current => (int)index;

            public bool MoveNext()
            {
                for (++index; index < mask.Size; index = (index | 63) + 1)
                {
                    ulong bits = mask.Words[(int)(index / 64)] >> (int)(index % 64);
                    if (bits == 0)
                        continue;
                    for (; (bits & 1) == 0; bits >>= 1)
                        ++index;
                    break;
                }
                return index < mask.Size;
            }
        }
    }

    /// <summary>One member of each struct in an array, such as a Vector3[] or the positions in a Transform[].</summary>
    public struct Strided
    {
        internal Array Array;
        internal IntPtr Address;
        internal long FirstByte;
        internal int ElementBytes, StrideBytes, Size;

        /// <summary>
        /// The structs hold no references. A copy wider than elementBytes, the member's size, is InvalidArgument;
        /// 0 stands for the rest of the struct. The scalar type is not checked.
        /// </summary>
        public static Strided Of<T>(Slice<T> structs, int offsetBytes = 0, int elementBytes = 0) where T : struct
        {
            Native.CheckRange(offsetBytes, elementBytes == 0 ? 1 : elementBytes, Element<T>.Bytes);
            return new Strided
            {
                Array = structs.Array,
                Address = structs.Address,
                FirstByte = (long)structs.First * Element<T>.Bytes + offsetBytes,
                ElementBytes = elementBytes == 0 ? Element<T>.Bytes - offsetBytes : elementBytes,
                StrideBytes = Element<T>.Bytes,
                Size = structs.Size,
            };
        }

        public static Strided Of<T>(T[] structs, int offsetBytes = 0, int elementBytes = 0) where T : struct =>
            Of((Slice<T>)structs, offsetBytes, elementBytes);

        public static Strided Of(IntPtr first, int strideBytes, int size) => new Strided
        {
            Address = first,
            ElementBytes = strideBytes,
            StrideBytes = (int)Native.Size(strideBytes),
            Size = (int)Native.Size(size),
        };
    }

    // ---- Inputs: one value for all elements, or one per element. Both convert implicitly.

    // Unset is an empty array as an argument, and leaves the default as a member of a struct.
    enum Given : byte { Unset, One, Many }

    public struct FloatIn
    {
        internal Slice<float> View;
        internal float Value;
        internal Given Given;

        public static implicit operator FloatIn(float one) => new FloatIn { Value = one, Given = Given.One };
        public static implicit operator FloatIn(Slice<float> many) => new FloatIn { View = many, Given = Given.Many };
        public static implicit operator FloatIn(float[] many) => (Slice<float>)many;
    }

    public struct Uint32In
    {
        internal Slice<uint> View;
        internal uint Value;
        internal Given Given;

        public static implicit operator Uint32In(uint one) => new Uint32In { Value = one, Given = Given.One };
        public static implicit operator Uint32In(Slice<uint> many) => new Uint32In { View = many, Given = Given.Many };
        public static implicit operator Uint32In(uint[] many) => (Slice<uint>)many;
    }

    public struct Vec2In
    {
        internal Vec2Span View;
        internal Vec2 Value;
        internal Given Given;

        public static implicit operator Vec2In(Vec2 one) => new Vec2In { Value = one, Given = Given.One };
        public static implicit operator Vec2In(Vec2Span many) => new Vec2In { View = many, Given = Given.Many };
    }

    public struct Vec3In
    {
        internal Vec3Span View;
        internal Vec3 Value;
        internal Given Given;

        public static implicit operator Vec3In(Vec3 one) => new Vec3In { Value = one, Given = Given.One };
        public static implicit operator Vec3In(Vec3Span many) => new Vec3In { View = many, Given = Given.Many };
    }

    public struct QuatIn
    {
        internal QuatSpan View;
        internal Quat Value;
        internal Given Given;

        public static implicit operator QuatIn(Quat one) => new QuatIn { Value = one, Given = Given.One };
        public static implicit operator QuatIn(QuatSpan many) => new QuatIn { View = many, Given = Given.Many };
    }

    public struct ConeIn
    {
        internal ConeSpan View;
        internal Cone Value;
        internal Given Given;

        public static implicit operator ConeIn(Cone one) => new ConeIn { Value = one, Given = Given.One };
        public static implicit operator ConeIn(ConeSpan many) => new ConeIn { View = many, Given = Given.Many };
    }

    // ---- Options. A member that is not set keeps the default of its C++ twin.

    public struct SteerOptions
    {
        public MaskSpan? Where;
    }

    public struct MoveOptions
    {
        public MaskSpan? Where;
        public MaskSpan? Arrived;
    }

    public struct RotateOptions
    {
        public MaskSpan? Where;
        public Vec3In Up;
    }

    public struct ViewOptions2
    {
        public FloatIn TargetRadius;
    }

    public struct ViewOptions3
    {
        public FloatIn TargetRadius;
        public FloatIn VerticalFovDegrees;
        public Vec3In Up;
    }

    public struct PromptOptions
    {
        public Prefer? Prefer;
        public uint? Current;
        public float? Margin;
    }

    public struct SphereTrigger2
    {
        public Vec2In Center;
        public Vec2In Forward;
        public FloatIn Radius;
    }

    public struct SphereTrigger3
    {
        public Vec3In Center;
        public Vec3In Forward;
        public FloatIn Radius;
    }

    public struct BoxTrigger2
    {
        public Vec2In Center;
        public Vec2In Forward;
        public FloatIn HalfDepth;
        public FloatIn HalfWidth;
    }

    public struct BoxTrigger3
    {
        public Vec3In Center;
        public Vec3In Forward;
        public FloatIn HalfDepth;
        public FloatIn HalfWidth;
        public FloatIn HalfHeight;
        public Vec3In Up;
    }

    public struct Gate2
    {
        public Vec2In Center;
        public Vec2In Forward;
        public FloatIn HalfWidth;
    }

    public struct Gate3
    {
        public Vec3In Center;
        public Vec3In Forward;
        public FloatIn HalfWidth;
        public FloatIn HalfHeight;
        public Vec3In Up;
    }

    // ---- Kernels: inputs first, then the output, whose size is the element count, then options.

    public static unsafe class Kernels
    {
        public static Status Add(FloatIn a, FloatIn b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_add(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Add(Vec2In a, Vec2In b, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_add2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Add(Vec3In a, Vec3In b, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_add3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Subtract(FloatIn a, FloatIn b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_subtract(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Subtract(Vec2In a, Vec2In b, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_subtract2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Subtract(Vec3In a, Vec3In b, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_subtract3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Scale(FloatIn v, FloatIn s, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scale(pins.Pin(v), pins.Pin(s), pins.Pin(output));
        }

        public static Status Scale(Vec2In v, FloatIn s, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scale2(pins.Pin(v), pins.Pin(s), pins.Pin(output));
        }

        public static Status Scale(Vec3In v, FloatIn s, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scale3(pins.Pin(v), pins.Pin(s), pins.Pin(output));
        }

        public static Status AddScaled(FloatIn a, FloatIn b, FloatIn s, Slice<float> output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_add_scaled(pins.Pin(a), pins.Pin(b), pins.Pin(s), pins.Pin(output), &given);
            }
        }

        public static Status AddScaled(Vec2In a, Vec2In b, FloatIn s, Vec2Span output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_add_scaled2(pins.Pin(a), pins.Pin(b), pins.Pin(s), pins.Pin(output), &given);
            }
        }

        public static Status AddScaled(Vec3In a, Vec3In b, FloatIn s, Vec3Span output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_add_scaled3(pins.Pin(a), pins.Pin(b), pins.Pin(s), pins.Pin(output), &given);
            }
        }

        public static Status Lerp(FloatIn a, FloatIn b, FloatIn t, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_lerp(pins.Pin(a), pins.Pin(b), pins.Pin(t), pins.Pin(output));
        }

        public static Status Lerp(Vec2In a, Vec2In b, FloatIn t, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_lerp2(pins.Pin(a), pins.Pin(b), pins.Pin(t), pins.Pin(output));
        }

        public static Status Lerp(Vec3In a, Vec3In b, FloatIn t, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_lerp3(pins.Pin(a), pins.Pin(b), pins.Pin(t), pins.Pin(output));
        }

        public static Status Dot(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_dot2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Dot(Vec3In a, Vec3In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_dot3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Cross(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_cross2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Cross(Vec3In a, Vec3In b, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_cross3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Length(Vec2In v, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_length2(pins.Pin(v), pins.Pin(output));
        }

        public static Status Length(Vec3In v, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_length3(pins.Pin(v), pins.Pin(output));
        }

        public static Status LengthSquared(Vec2In v, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_length_squared2(pins.Pin(v), pins.Pin(output));
        }

        public static Status LengthSquared(Vec3In v, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_length_squared3(pins.Pin(v), pins.Pin(output));
        }

        public static Status Distance(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_distance2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Distance(Vec3In a, Vec3In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_distance3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status DistanceSquared(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_distance_squared2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status DistanceSquared(Vec3In a, Vec3In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_distance_squared3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status Normalize(Vec2In v, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_normalize2(pins.Pin(v), pins.Pin(output));
        }

        public static Status Normalize(Vec3In v, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_normalize3(pins.Pin(v), pins.Pin(output));
        }

        public static Status NormalizeOr(Vec2In v, Vec2In fallback, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_normalize_or2(pins.Pin(v), pins.Pin(fallback), pins.Pin(output));
        }

        public static Status NormalizeOr(Vec3In v, Vec3In fallback, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_normalize_or3(pins.Pin(v), pins.Pin(fallback), pins.Pin(output));
        }

        public static Status Direction(Vec2In from, Vec2In to, Vec2Span output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_direction2(pins.Pin(from), pins.Pin(to), pins.Pin(output), &given);
            }
        }

        public static Status Direction(Vec3In from, Vec3In to, Vec3Span output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_direction3(pins.Pin(from), pins.Pin(to), pins.Pin(output), &given);
            }
        }

        public static Status DirectionAndDistance(Vec2In from, Vec2In to, Vec2Span direction, Slice<float> distance,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_direction_and_distance2(pins.Pin(from), pins.Pin(to), pins.Pin(direction),
                    pins.Pin(distance), &given);
            }
        }

        public static Status DirectionAndDistance(Vec3In from, Vec3In to, Vec3Span direction, Slice<float> distance,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_direction_and_distance3(pins.Pin(from), pins.Pin(to), pins.Pin(direction),
                    pins.Pin(distance), &given);
            }
        }

        public static Status Project(Vec2In v, Vec2In onto, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_project2(pins.Pin(v), pins.Pin(onto), pins.Pin(output));
        }

        public static Status Project(Vec3In v, Vec3In onto, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_project3(pins.Pin(v), pins.Pin(onto), pins.Pin(output));
        }

        public static Status ScalarProject(Vec2In v, Vec2In onto, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scalar_project2(pins.Pin(v), pins.Pin(onto), pins.Pin(output));
        }

        public static Status ScalarProject(Vec3In v, Vec3In onto, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scalar_project3(pins.Pin(v), pins.Pin(onto), pins.Pin(output));
        }

        public static Status Reject(Vec2In v, Vec2In onto, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_reject2(pins.Pin(v), pins.Pin(onto), pins.Pin(output));
        }

        public static Status Reject(Vec3In v, Vec3In onto, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_reject3(pins.Pin(v), pins.Pin(onto), pins.Pin(output));
        }

        public static Status Reflect(Vec2In v, Vec2In normal, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_reflect2(pins.Pin(v), pins.Pin(normal), pins.Pin(output));
        }

        public static Status Reflect(Vec3In v, Vec3In normal, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_reflect3(pins.Pin(v), pins.Pin(normal), pins.Pin(output));
        }

        public static Status ClampLength(Vec2In v, FloatIn maxLength, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_clamp_length2(pins.Pin(v), pins.Pin(maxLength), pins.Pin(output));
        }

        public static Status ClampLength(Vec3In v, FloatIn maxLength, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_clamp_length3(pins.Pin(v), pins.Pin(maxLength), pins.Pin(output));
        }

        public static Status CosBetween(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_cos_between2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status CosBetween(Vec3In a, Vec3In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_cos_between3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status AngleBetween(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_angle_between2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status AngleBetween(Vec3In a, Vec3In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_angle_between3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status SignedAngle(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_signed_angle2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status SignedAngle(Vec3In a, Vec3In b, Vec3In axis, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_signed_angle3(pins.Pin(a), pins.Pin(b), pins.Pin(axis), pins.Pin(output));
        }

        public static Status HeadingRadians(Vec2In v, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_heading_radians2(pins.Pin(v), pins.Pin(output));
        }

        public static Status HeadingDegrees(Vec2In v, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_heading_degrees2(pins.Pin(v), pins.Pin(output));
        }

        public static Status DirectionFromDegrees(FloatIn degrees, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_direction_from_degrees2(pins.Pin(degrees), pins.Pin(output));
        }

        public static Status DirectionFromRadians(FloatIn radians, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_direction_from_radians2(pins.Pin(radians), pins.Pin(output));
        }

        public static Status Lengthdir(FloatIn length, FloatIn degrees, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_lengthdir2(pins.Pin(length), pins.Pin(degrees), pins.Pin(output));
        }

        public static Status ForwardFromQuaternion(QuatIn rotation, Vec3In localAxis, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_forward_from_quaternion3(pins.Pin(rotation), pins.Pin(localAxis), pins.Pin(output));
        }

        public static Status VelocityTowards(Vec2In from, Vec2In to, FloatIn speed, Vec2Span output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_velocity_towards2(pins.Pin(from), pins.Pin(to), pins.Pin(speed), pins.Pin(output),
                    &given);
            }
        }

        public static Status VelocityTowards(Vec3In from, Vec3In to, FloatIn speed, Vec3Span output,
            SteerOptions options = default(SteerOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_velocity_towards3(pins.Pin(from), pins.Pin(to), pins.Pin(speed), pins.Pin(output),
                    &given);
            }
        }

        public static Status MoveTowards(Vec2In from, Vec2In to, FloatIn maxStep, Vec2Span output,
            MoveOptions options = default(MoveOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_move_towards2(pins.Pin(from), pins.Pin(to), pins.Pin(maxStep), pins.Pin(output),
                    &given);
            }
        }

        public static Status MoveTowards(Vec3In from, Vec3In to, FloatIn maxStep, Vec3Span output,
            MoveOptions options = default(MoveOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_move_towards3(pins.Pin(from), pins.Pin(to), pins.Pin(maxStep), pins.Pin(output),
                    &given);
            }
        }

        public static Status RotateTowards(Vec2In v, Vec2In direction, FloatIn maxRadians, Vec2Span output,
            RotateOptions options = default(RotateOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_rotate_towards2(pins.Pin(v), pins.Pin(direction), pins.Pin(maxRadians),
                    pins.Pin(output), &given);
            }
        }

        public static Status RotateTowards(Vec3In v, Vec3In direction, FloatIn maxRadians, Vec3Span output,
            RotateOptions options = default(RotateOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_rotate_towards3(pins.Pin(v), pins.Pin(direction), pins.Pin(maxRadians),
                    pins.Pin(output), &given);
            }
        }

        public static Status TurnToFace(Vec2In forward, Vec2In eye, Vec2In target, FloatIn maxRadians, Vec2Span output,
            RotateOptions options = default(RotateOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_turn_to_face2(pins.Pin(forward), pins.Pin(eye), pins.Pin(target), pins.Pin(maxRadians),
                    pins.Pin(output), &given);
            }
        }

        public static Status TurnToFace(Vec3In forward, Vec3In eye, Vec3In target, FloatIn maxRadians, Vec3Span output,
            RotateOptions options = default(RotateOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_turn_to_face3(pins.Pin(forward), pins.Pin(eye), pins.Pin(target), pins.Pin(maxRadians),
                    pins.Pin(output), &given);
            }
        }

        public static Status InRange(Vec2In a, Vec2In b, FloatIn radius, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_in_range2(pins.Pin(a), pins.Pin(b), pins.Pin(radius), pins.Pin(mask));
        }

        public static Status InRange(Vec3In a, Vec3In b, FloatIn radius, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_in_range3(pins.Pin(a), pins.Pin(b), pins.Pin(radius), pins.Pin(mask));
        }

        public static Status InFront(Vec2In eye, Vec2In forward, Vec2In target, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_in_front2(pins.Pin(eye), pins.Pin(forward), pins.Pin(target), pins.Pin(mask));
        }

        public static Status InFront(Vec3In eye, Vec3In forward, Vec3In target, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_in_front3(pins.Pin(eye), pins.Pin(forward), pins.Pin(target), pins.Pin(mask));
        }

        public static Status InCone(Vec2In eye, Vec2In forward, ConeIn cone, Vec2In target, MaskSpan mask,
            ViewOptions2 options = default(ViewOptions2))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_in_cone2(pins.Pin(eye), pins.Pin(forward), pins.Pin(cone), pins.Pin(target),
                    pins.Pin(mask), &given);
            }
        }

        public static Status InCone(Vec3In eye, Vec3In forward, ConeIn cone, Vec3In target, MaskSpan mask,
            ViewOptions3 options = default(ViewOptions3))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_in_cone3(pins.Pin(eye), pins.Pin(forward), pins.Pin(cone), pins.Pin(target),
                    pins.Pin(mask), &given);
            }
        }

        public static Status Visibility(Vec2In eye, Vec2In forward, ConeIn cone, Vec2In target, FloatIn factor,
            Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_visibility2(pins.Pin(eye), pins.Pin(forward), pins.Pin(cone), pins.Pin(target),
                    pins.Pin(factor), pins.Pin(output));
        }

        public static Status Visibility(Vec3In eye, Vec3In forward, ConeIn cone, Vec3In target, FloatIn factor,
            Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_visibility3(pins.Pin(eye), pins.Pin(forward), pins.Pin(cone), pins.Pin(target),
                    pins.Pin(factor), pins.Pin(output));
        }

        public static Status InReach(Vec2In eye, Vec2In forward, FloatIn reach, Vec2In item, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_in_reach2(pins.Pin(eye), pins.Pin(forward), pins.Pin(reach), pins.Pin(item),
                    pins.Pin(mask));
        }

        public static Status InReach(Vec3In eye, Vec3In forward, FloatIn reach, Vec3In item, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_in_reach3(pins.Pin(eye), pins.Pin(forward), pins.Pin(reach), pins.Pin(item),
                    pins.Pin(mask));
        }

        public static Status PickPrompt(Vec2In eye, Vec2In forward, FloatIn reach, Vec2In item, out uint choice,
            PromptOptions options = default(PromptOptions))
        {
            choice = Library.NoIndex;
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_pick_prompt2(pins.Pin(eye), pins.Pin(forward), pins.Pin(reach), pins.Pin(item),
                    ref choice, &given);
            }
        }

        public static Status PickPrompt(Vec3In eye, Vec3In forward, FloatIn reach, Vec3In item, out uint choice,
            PromptOptions options = default(PromptOptions))
        {
            choice = Library.NoIndex;
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_pick_prompt3(pins.Pin(eye), pins.Pin(forward), pins.Pin(reach), pins.Pin(item),
                    ref choice, &given);
            }
        }

        public static Status InSphereTrigger(Vec2In position, Vec2In facing, SphereTrigger2 trigger, MaskSpan mask)
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(trigger);
                return Native.sl_in_sphere_trigger2(pins.Pin(position), pins.Pin(facing), &given, pins.Pin(mask));
            }
        }

        public static Status InSphereTrigger(Vec3In position, Vec3In facing, SphereTrigger3 trigger, MaskSpan mask)
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(trigger);
                return Native.sl_in_sphere_trigger3(pins.Pin(position), pins.Pin(facing), &given, pins.Pin(mask));
            }
        }

        public static Status InBoxTrigger(Vec2In position, Vec2In facing, BoxTrigger2 trigger, MaskSpan mask)
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(trigger);
                return Native.sl_in_box_trigger2(pins.Pin(position), pins.Pin(facing), &given, pins.Pin(mask));
            }
        }

        public static Status InBoxTrigger(Vec3In position, Vec3In facing, BoxTrigger3 trigger, MaskSpan mask)
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(trigger);
                return Native.sl_in_box_trigger3(pins.Pin(position), pins.Pin(facing), &given, pins.Pin(mask));
            }
        }

        public static Status CrossedGate(Vec2In previous, Vec2In position, Gate2 gate, MaskSpan mask)
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(gate);
                return Native.sl_crossed_gate2(pins.Pin(previous), pins.Pin(position), &given, pins.Pin(mask));
            }
        }

        public static Status CrossedGate(Vec3In previous, Vec3In position, Gate3 gate, MaskSpan mask)
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(gate);
                return Native.sl_crossed_gate3(pins.Pin(previous), pins.Pin(position), &given, pins.Pin(mask));
            }
        }

        public static Status Compare(FloatIn a, Comparison comparison, FloatIn b, MaskSpan mask)
        {
            using (var pins = Pins.Open())
                return Native.sl_compare(pins.Pin(a), comparison, pins.Pin(b), pins.Pin(mask));
        }

        public static Status MaskAnd(MaskSpan a, MaskSpan b, MaskSpan output)
        {
            using (var pins = Pins.Open())
                return Native.sl_mask_and(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status MaskOr(MaskSpan a, MaskSpan b, MaskSpan output)
        {
            using (var pins = Pins.Open())
                return Native.sl_mask_or(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status MaskAndNot(MaskSpan a, MaskSpan b, MaskSpan output)
        {
            using (var pins = Pins.Open())
                return Native.sl_mask_and_not(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status MaskNot(MaskSpan a, MaskSpan output)
        {
            using (var pins = Pins.Open())
                return Native.sl_mask_not(pins.Pin(a), pins.Pin(output));
        }

        public static Status ToIndices(MaskSpan mask, Slice<uint> output, out int count)
        {
            using (var pins = Pins.Open())
            {
                var found = UIntPtr.Zero;
                Status status = Native.sl_to_indices(pins.Pin(mask), pins.Pin(output), ref found);
                count = (int)found;
                return status;
            }
        }

        public static Status Select(MaskSpan mask, FloatIn ifSet, FloatIn ifClear, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_select(pins.Pin(mask), pins.Pin(ifSet), pins.Pin(ifClear), pins.Pin(output));
        }

        public static Status Select(MaskSpan mask, Vec2In ifSet, Vec2In ifClear, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_select2(pins.Pin(mask), pins.Pin(ifSet), pins.Pin(ifClear), pins.Pin(output));
        }

        public static Status Select(MaskSpan mask, Vec3In ifSet, Vec3In ifClear, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_select3(pins.Pin(mask), pins.Pin(ifSet), pins.Pin(ifClear), pins.Pin(output));
        }

        public static Status Gather(FloatIn source, Slice<uint> indices, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_gather(pins.Pin(source), pins.Pin(indices), pins.Pin(output));
        }

        public static Status Gather(Vec2In source, Slice<uint> indices, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_gather2(pins.Pin(source), pins.Pin(indices), pins.Pin(output));
        }

        public static Status Gather(Vec3In source, Slice<uint> indices, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_gather3(pins.Pin(source), pins.Pin(indices), pins.Pin(output));
        }

        public static Status Scatter(FloatIn values, Slice<uint> indices, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scatter(pins.Pin(values), pins.Pin(indices), pins.Pin(output));
        }

        public static Status Scatter(Vec2In values, Slice<uint> indices, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scatter2(pins.Pin(values), pins.Pin(indices), pins.Pin(output));
        }

        public static Status Scatter(Vec3In values, Slice<uint> indices, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_scatter3(pins.Pin(values), pins.Pin(indices), pins.Pin(output));
        }

        public static Status LoadStrided(Strided source, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_strided(pins.Pin(source, sizeof(float)), pins.Pin(output));
        }

        public static Status LoadStrided(Strided source, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_strided2(pins.Pin(source, 2 * sizeof(float)), pins.Pin(output));
        }

        public static Status LoadStrided(Strided source, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_strided3(pins.Pin(source, 3 * sizeof(float)), pins.Pin(output));
        }

        public static Status LoadStrided(Strided source, QuatSpan output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_strided4(pins.Pin(source, 4 * sizeof(float)), pins.Pin(output));
        }

        public static Status LoadStrided(Strided source, Slice<uint> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_strided_uint32(pins.Pin(source, sizeof(uint)), pins.Pin(output));
        }

        public static Status LoadStrided(Strided source, ConeSpan output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_strided_cones(pins.Pin(source, 3 * sizeof(float)), pins.Pin(output.Storage));
        }

        public static Status StoreStrided(FloatIn source, Strided output)
        {
            using (var pins = Pins.Open())
                return Native.sl_store_strided(pins.Pin(source), pins.Pin(output, sizeof(float)));
        }

        public static Status StoreStrided(Vec2In source, Strided output)
        {
            using (var pins = Pins.Open())
                return Native.sl_store_strided2(pins.Pin(source), pins.Pin(output, 2 * sizeof(float)));
        }

        public static Status StoreStrided(Vec3In source, Strided output)
        {
            using (var pins = Pins.Open())
                return Native.sl_store_strided3(pins.Pin(source), pins.Pin(output, 3 * sizeof(float)));
        }

        public static Status StoreStrided(QuatIn source, Strided output)
        {
            using (var pins = Pins.Open())
                return Native.sl_store_strided4(pins.Pin(source), pins.Pin(output, 4 * sizeof(float)));
        }

        /// <summary>Named apart, since a number such as 0 converts to both FloatIn and Uint32In.</summary>
        public static Status StoreStridedUint32(Uint32In source, Strided output)
        {
            using (var pins = Pins.Open())
                return Native.sl_store_strided_uint32(pins.Pin(source), pins.Pin(output, sizeof(uint)));
        }

        public static Status LoadRelative(Strided source, Origin2 origin, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_relative2(pins.Pin(source, 2 * sizeof(double)), origin, pins.Pin(output));
        }

        public static Status LoadRelative(Strided source, Origin3 origin, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_load_relative3(pins.Pin(source, 3 * sizeof(double)), origin, pins.Pin(output));
        }
    }

    /// <summary>THEIR BITS DIFFER BETWEEN CPUS AND BACK ENDS: keep them out of lockstep simulation.</summary>
    public static unsafe class Fast
    {
        public static Status Normalize(Vec2In v, Vec2Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_fast_normalize2(pins.Pin(v), pins.Pin(output));
        }

        public static Status Normalize(Vec3In v, Vec3Span output)
        {
            using (var pins = Pins.Open())
                return Native.sl_fast_normalize3(pins.Pin(v), pins.Pin(output));
        }

        public static Status AngleBetween(Vec2In a, Vec2In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_fast_angle_between2(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status AngleBetween(Vec3In a, Vec3In b, Slice<float> output)
        {
            using (var pins = Pins.Open())
                return Native.sl_fast_angle_between3(pins.Pin(a), pins.Pin(b), pins.Pin(output));
        }

        public static Status MoveTowards(Vec2In from, Vec2In to, FloatIn maxStep, Vec2Span output,
            MoveOptions options = default(MoveOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_fast_move_towards2(pins.Pin(from), pins.Pin(to), pins.Pin(maxStep), pins.Pin(output),
                    &given);
            }
        }

        public static Status MoveTowards(Vec3In from, Vec3In to, FloatIn maxStep, Vec3Span output,
            MoveOptions options = default(MoveOptions))
        {
            using (var pins = Pins.Open())
            {
                var given = pins.Pin(options);
                return Native.sl_fast_move_towards3(pins.Pin(from), pins.Pin(to), pins.Pin(maxStep), pins.Pin(output),
                    &given);
            }
        }
    }

    // ---- The engine's threads and memory

    public interface IExecutor
    {
        /// <summary>How many tasks can run at once. It sizes the work and never changes a result.</summary>
        int ThreadCount { get; }

        /// <summary>
        /// Calls <c>tasks.Run(i)</c> once for each i below <c>tasks.Count</c>, on any threads, and returns when
        /// all are done. An exception ends the process: it cannot cross native code.
        /// </summary>
        void Run(TaskBatch tasks);
    }

    /// <summary>Valid until the executor's Run returns.</summary>
    public struct TaskBatch
    {
        readonly IntPtr task, data;
        public readonly int Count;

        internal TaskBatch(IntPtr task, IntPtr data, int count) { this.task = task; this.data = data; Count = count; }

        public void Run(int i)
        {
            Native.CheckRange(i, 1, Count);
            Native.sl_task_run(task, data, (uint)i);
        }
    }

    /// <summary>C++'s Range, a name that System and Godot have taken.</summary>
    public struct JobRange
    {
        public readonly int First, Count;

        internal JobRange(Native.SlRange range) { First = (int)range.first; Count = (int)range.count; }
    }

    /// <summary>C++'s Allocator, a name that Unity has taken. Two C function pointers, or neither.</summary>
    public struct NativeAllocator
    {
        public IntPtr Allocate, Deallocate, Context;
    }

    // ---- Perception

    /// <summary>The target that an observer is: Self.SameIndex, or a target index for each observer.</summary>
    public struct Self
    {
        internal Uint32In Indices;
        internal bool IsSameIndex;

        public static Self SameIndex => new Self { IsSameIndex = true };
        public static implicit operator Self(uint index) => new Self { Indices = index };
        public static implicit operator Self(uint[] indices) => new Self { Indices = indices };
        public static implicit operator Self(Slice<uint> indices) => new Self { Indices = indices };
    }

    public struct Observers2
    {
        public Vec2In Eye;
        public Vec2In Forward;
        public ConeIn Cone;
        public Self Self;
        public Uint32In SeesLayers;
    }

    public struct Observers3
    {
        public Vec3In Eye;
        public Vec3In Forward;
        public ConeIn Cone;
        public Self Self;
        public Uint32In SeesLayers;
        public FloatIn VerticalFovDegrees;
        public Vec3In Up;
    }

    public struct Targets2
    {
        public Vec2In Position;
        public Uint32In Layers;
        public FloatIn Radius;
    }

    public struct Targets3
    {
        public Vec3In Position;
        public Uint32In Layers;
        public FloatIn Radius;
    }

    public struct Query
    {
        public uint? Nearest;
        public ulong? MaxPairs;
        public IExecutor Executor;
    }

    /// <summary>Dispose it. A result is native memory, valid until the next successful Update.</summary>
    public sealed unsafe class Perception2 : IDisposable
    {
        IntPtr handle;

        public Perception2(NativeAllocator allocator = default(NativeAllocator))
        {
            Native.sl_perception2_create(&allocator, ref handle).ThrowIfFailed();
        }

        public void Dispose()
        {
            Native.sl_perception2_destroy(handle);
            handle = IntPtr.Zero;
        }

        public Status Update(Observers2 observers, Targets2 targets, Query query = default(Query))
        {
            using (var pins = Pins.Open())
            {
                var o = pins.Pin(observers);
                var t = pins.Pin(targets);
                var q = pins.Pin(query);
                return Native.sl_perception2_update(handle, &o, &t, &q);
            }
        }

        public Slice<uint> TargetsOf(int observer) =>
            new Slice<uint>(Native.sl_perception2_targets_of(handle, (UIntPtr)unchecked((uint)observer)));

        public Status ObserversOf(int target, out Slice<uint> observers)
        {
            var found = new Native.SlArray();
            Status status = Native.sl_perception2_observers_of(handle, (UIntPtr)unchecked((uint)target), &found);
            observers = new Slice<uint>(found);
            return status;
        }

        public long PairCount => (long)Native.sl_perception2_pair_count(handle);
        public int ObserverCount => (int)Native.sl_perception2_observer_count(handle);
        public int TargetCount => (int)Native.sl_perception2_target_count(handle);
    }

    /// <summary>Dispose it. A result is native memory, valid until the next successful Update.</summary>
    public sealed unsafe class Perception3 : IDisposable
    {
        IntPtr handle;

        public Perception3(NativeAllocator allocator = default(NativeAllocator))
        {
            Native.sl_perception3_create(&allocator, ref handle).ThrowIfFailed();
        }

        public void Dispose()
        {
            Native.sl_perception3_destroy(handle);
            handle = IntPtr.Zero;
        }

        public Status Update(Observers3 observers, Targets3 targets, Query query = default(Query))
        {
            using (var pins = Pins.Open())
            {
                var o = pins.Pin(observers);
                var t = pins.Pin(targets);
                var q = pins.Pin(query);
                return Native.sl_perception3_update(handle, &o, &t, &q);
            }
        }

        public Slice<uint> TargetsOf(int observer) =>
            new Slice<uint>(Native.sl_perception3_targets_of(handle, (UIntPtr)unchecked((uint)observer)));

        public Status ObserversOf(int target, out Slice<uint> observers)
        {
            var found = new Native.SlArray();
            Status status = Native.sl_perception3_observers_of(handle, (UIntPtr)unchecked((uint)target), &found);
            observers = new Slice<uint>(found);
            return status;
        }

        public long PairCount => (long)Native.sl_perception3_pair_count(handle);
        public int ObserverCount => (int)Native.sl_perception3_observer_count(handle);
        public int TargetCount => (int)Native.sl_perception3_target_count(handle);
    }

    // ---- Tracking

    public struct TrackingFrame
    {
        public double Seconds;
        public Slice<ulong> ObserverIds;
        public Slice<ulong> TargetIds;
        public ConeIn GainCone;
        public FloatIn VisibilityFactor;
    }

    public struct TrackingOptions
    {
        public bool Occlusion;
        public uint? RayBudget;
        public float? MemorySeconds;
        public float? FillPerSecond;
        public float? DrainPerSecond;
        public float? AlertThreshold;
        public Query Query;
    }

    public struct SightEvent
    {
        public ulong Observer, Target;
        public uint ObserverIndex, TargetIndex;
    }

    public struct Rays2
    {
        public readonly ulong Ticket;
        public readonly Vec2Span From, To;
        public readonly Slice<ulong> Observer, Target;

        internal Rays2(Native.SlRays2 rays)
        {
            Ticket = rays.ticket;
            From = new Vec2Span(rays.from);
            To = new Vec2Span(rays.to);
            Observer = new Slice<ulong>(rays.observer);
            Target = new Slice<ulong>(rays.target);
        }

        public int Size => Observer.Size;
    }

    public struct Contact2
    {
        public ulong Target;
        public double LastSeenSeconds;
        public Vec2 LastSeenPosition;
        public float Visibility, Awareness;
        byte seen, alert;

        public bool Seen => seen != 0;
        public bool Alert => alert != 0;
    }

    /// <summary>Dispose it. Events and rays are native memory, valid until the next Update or CopyFrom.</summary>
    public sealed unsafe class Tracker2 : IDisposable
    {
        IntPtr handle;

        public Tracker2(NativeAllocator allocator = default(NativeAllocator))
        {
            Native.sl_tracker2_create(&allocator, ref handle).ThrowIfFailed();
        }

        public void Dispose()
        {
            Native.sl_tracker2_destroy(handle);
            handle = IntPtr.Zero;
        }

        public Status Update(Observers2 observers, Targets2 targets, TrackingFrame frame,
            TrackingOptions options = default(TrackingOptions))
        {
            using (var pins = Pins.Open())
            {
                Native.SlQuery query;
                var o = pins.Pin(observers);
                var t = pins.Pin(targets);
                var f = pins.Pin(frame);
                var given = pins.Pin(options, &query);
                return Native.sl_tracker2_update(handle, &o, &t, &f, &given);
            }
        }

        public Slice<SightEvent> Gained => new Slice<SightEvent>(Native.sl_tracker2_gained(handle));
        public Slice<SightEvent> Lost => new Slice<SightEvent>(Native.sl_tracker2_lost(handle));
        public Slice<SightEvent> Alerted => new Slice<SightEvent>(Native.sl_tracker2_alerted(handle));
        public Rays2 Rays => new Rays2(Native.sl_tracker2_rays(handle));
        public int PairCount => (int)Native.sl_tracker2_pair_count(handle);
        public int ContactCount(ulong observer) => (int)Native.sl_tracker2_contact_count(handle, observer);
        public Status CopyFrom(Tracker2 other) => Native.sl_tracker2_copy_from(handle, other?.handle ?? IntPtr.Zero);

        public Status Answer(ulong ticket, MaskSpan clear)
        {
            using (var pins = Pins.Open())
                return Native.sl_tracker2_answer(handle, ticket, pins.Pin(clear));
        }

        public Contact2? Contact(ulong observer, ulong target)
        {
            Contact2 contact;
            return Native.sl_tracker2_contact(handle, observer, target, &contact) != 0 ? contact : (Contact2?)null;
        }

        public Slice<Contact2> ContactsOf(ulong observer, Slice<Contact2> output)
        {
            using (var pins = Pins.Open())
                return output.Subspan(0, (int)Native.sl_tracker2_contacts_of(handle, observer,
                    (Contact2*)pins.Address(output), (UIntPtr)output.Size));
        }
    }

    public struct Rays3
    {
        public readonly ulong Ticket;
        public readonly Vec3Span From, To;
        public readonly Slice<ulong> Observer, Target;

        internal Rays3(Native.SlRays3 rays)
        {
            Ticket = rays.ticket;
            From = new Vec3Span(rays.from);
            To = new Vec3Span(rays.to);
            Observer = new Slice<ulong>(rays.observer);
            Target = new Slice<ulong>(rays.target);
        }

        public int Size => Observer.Size;
    }

    public struct Contact3
    {
        public ulong Target;
        public double LastSeenSeconds;
        public Vec3 LastSeenPosition;
        public float Visibility, Awareness;
        byte seen, alert;

        public bool Seen => seen != 0;
        public bool Alert => alert != 0;
    }

    /// <summary>Dispose it. Events and rays are native memory, valid until the next Update or CopyFrom.</summary>
    public sealed unsafe class Tracker3 : IDisposable
    {
        IntPtr handle;

        public Tracker3(NativeAllocator allocator = default(NativeAllocator))
        {
            Native.sl_tracker3_create(&allocator, ref handle).ThrowIfFailed();
        }

        public void Dispose()
        {
            Native.sl_tracker3_destroy(handle);
            handle = IntPtr.Zero;
        }

        public Status Update(Observers3 observers, Targets3 targets, TrackingFrame frame,
            TrackingOptions options = default(TrackingOptions))
        {
            using (var pins = Pins.Open())
            {
                Native.SlQuery query;
                var o = pins.Pin(observers);
                var t = pins.Pin(targets);
                var f = pins.Pin(frame);
                var given = pins.Pin(options, &query);
                return Native.sl_tracker3_update(handle, &o, &t, &f, &given);
            }
        }

        public Slice<SightEvent> Gained => new Slice<SightEvent>(Native.sl_tracker3_gained(handle));
        public Slice<SightEvent> Lost => new Slice<SightEvent>(Native.sl_tracker3_lost(handle));
        public Slice<SightEvent> Alerted => new Slice<SightEvent>(Native.sl_tracker3_alerted(handle));
        public Rays3 Rays => new Rays3(Native.sl_tracker3_rays(handle));
        public int PairCount => (int)Native.sl_tracker3_pair_count(handle);
        public int ContactCount(ulong observer) => (int)Native.sl_tracker3_contact_count(handle, observer);
        public Status CopyFrom(Tracker3 other) => Native.sl_tracker3_copy_from(handle, other?.handle ?? IntPtr.Zero);

        public Status Answer(ulong ticket, MaskSpan clear)
        {
            using (var pins = Pins.Open())
                return Native.sl_tracker3_answer(handle, ticket, pins.Pin(clear));
        }

        public Contact3? Contact(ulong observer, ulong target)
        {
            Contact3 contact;
            return Native.sl_tracker3_contact(handle, observer, target, &contact) != 0 ? contact : (Contact3?)null;
        }

        public Slice<Contact3> ContactsOf(ulong observer, Slice<Contact3> output)
        {
            using (var pins = Pins.Open())
                return output.Subspan(0, (int)Native.sl_tracker3_contacts_of(handle, observer,
                    (Contact3*)pins.Address(output), (UIntPtr)output.Size));
        }
    }

    // ---- Internals

    static unsafe class Element<T> where T : struct
    {
        // Measured, because Marshal.SizeOf gives the marshalled size, which differs for a bool or a char.
        public static readonly int Bytes = Measure();
        public static readonly Func<IntPtr, T> Read = Reader() as Func<IntPtr, T> ?? Marshal.PtrToStructure<T>;

        static int Measure()
        {
            var two = new T[2];
            using (var pins = Pins.Open())
            {
                var first = (byte*)pins.Address(two, IntPtr.Zero, 0);
                return (int)((byte*)Marshal.UnsafeAddrOfPinnedArrayElement((Array)two, 1) - first);
            }
        }

        // C# 7 has no pointer to a type parameter, and PtrToStructure makes garbage.
        static Delegate Reader()
        {
            if (typeof(T) == typeof(float)) return new Func<IntPtr, float>(p => *(float*)p);
            if (typeof(T) == typeof(uint)) return new Func<IntPtr, uint>(p => *(uint*)p);
            if (typeof(T) == typeof(ulong)) return new Func<IntPtr, ulong>(p => *(ulong*)p);
            if (typeof(T) == typeof(SightEvent)) return new Func<IntPtr, SightEvent>(p => *(SightEvent*)p);
            if (typeof(T) == typeof(Contact2)) return new Func<IntPtr, Contact2>(p => *(Contact2*)p);
            if (typeof(T) == typeof(Contact3)) return new Func<IntPtr, Contact3>(p => *(Contact3*)p);
            return null;
        }
    }

    /// <summary>
    /// Turns one call's arguments into C's, and holds their arrays still until it is disposed. Each thread
    /// reuses its own, and has one more for each call made from inside a callback.
    /// </summary>
    sealed unsafe class Pins : IDisposable
    {
        [ThreadStatic] static Pins idle;
        Pins next;
        readonly List<GCHandle> handles = new List<GCHandle>(32);

        public static Pins Open()
        {
            Pins pins = idle ?? new Pins();
            idle = pins.next;
            return pins;
        }

        public void Dispose()
        {
            for (int i = 0; i < handles.Count; ++i)
                handles[i].Free();
            handles.Clear();
            next = idle;
            idle = this;
        }

        GCHandle Hold(object target, GCHandleType type)
        {
            handles.Add(GCHandle.Alloc(target, type));
            return handles[handles.Count - 1];
        }

        public IntPtr Hold(object target) => GCHandle.ToIntPtr(Hold(target, GCHandleType.Normal));

        public IntPtr Address(Array array, IntPtr address, long firstByte)
        {
            if (array != null)
                address = Hold(array, GCHandleType.Pinned).AddrOfPinnedObject();
            return address == IntPtr.Zero ? address : (IntPtr)((byte*)address + firstByte);
        }

        public IntPtr Address<T>(Slice<T> slice) where T : struct =>
            Address(slice.Array, slice.Address, (long)slice.First * Element<T>.Bytes);

        public Native.SlArray Pin<T>(Slice<T> slice) where T : struct =>
            new Native.SlArray { data = Address(slice), size = (UIntPtr)slice.Size };

        public Native.SlArray Pin(MaskSpan mask) =>
            new Native.SlArray { data = Address(mask.Words), size = (UIntPtr)mask.Size };

        // Native code cannot see where a member ends, so one that is narrower than the copy is passed as null.
        public Native.SlStridedSpan Pin(Strided s, int copyBytes) => new Native.SlStridedSpan
        {
            first = copyBytes <= s.ElementBytes ? Address(s.Array, s.Address, s.FirstByte) : IntPtr.Zero,
            stride_bytes = (UIntPtr)s.StrideBytes,
            size = (UIntPtr)s.Size,
        };

        public Native.SlExecutor Pin(IExecutor executor) => executor == null
            ? new Native.SlExecutor { thread_count = 1 }
            : new Native.SlExecutor
            {
                run = Callbacks.Run,
                context = Hold(executor),
                thread_count = (uint)Math.Max(executor.ThreadCount, 1),
            };

        public Native.SlVec2Span Pin(Vec2Span s) => new Native.SlVec2Span
        {
            x = Address(s.X), y = Address(s.Y), size = (UIntPtr)s.Size,
        };

        public Native.SlVec3Span Pin(Vec3Span s) => new Native.SlVec3Span
        {
            x = Address(s.X), y = Address(s.Y), z = Address(s.Z), size = (UIntPtr)s.Size,
        };

        public Native.SlQuatSpan Pin(QuatSpan s) => new Native.SlQuatSpan
        {
            x = Address(s.X), y = Address(s.Y), z = Address(s.Z), w = Address(s.W), size = (UIntPtr)s.Size,
        };

        public Native.SlFloatIn Pin(FloatIn input) => input.Given == Given.One
            ? new Native.SlFloatIn { value = input.Value, is_single = 1 }
            : new Native.SlFloatIn { view = Pin(input.View) };

        public Native.SlUint32In Pin(Uint32In input) => input.Given == Given.One
            ? new Native.SlUint32In { value = input.Value, is_single = 1 }
            : new Native.SlUint32In { view = Pin(input.View) };

        public Native.SlVec2In Pin(Vec2In input) => input.Given == Given.One
            ? new Native.SlVec2In { value = input.Value, is_single = 1 }
            : new Native.SlVec2In { view = Pin(input.View) };

        public Native.SlVec3In Pin(Vec3In input) => input.Given == Given.One
            ? new Native.SlVec3In { value = input.Value, is_single = 1 }
            : new Native.SlVec3In { view = Pin(input.View) };

        public Native.SlQuatIn Pin(QuatIn input) => input.Given == Given.One
            ? new Native.SlQuatIn { value = input.Value, is_single = 1 }
            : new Native.SlQuatIn { view = Pin(input.View) };

        public Native.SlConeIn Pin(ConeIn input) => input.Given == Given.One
            ? new Native.SlConeIn { value = input.Value, is_single = 1 }
            : new Native.SlConeIn { view = Pin(input.View.Storage) };

        public Native.SlSteerOptions Pin(SteerOptions o)
        {
            Native.SlSteerOptions c;
            Native.sl_steer_options_defaults(&c, (UIntPtr)sizeof(Native.SlSteerOptions)).ThrowIfFailed();
            if (o.Where.HasValue) c.where = Pin(o.Where.Value);
            return c;
        }

        public Native.SlMoveOptions Pin(MoveOptions o)
        {
            Native.SlMoveOptions c;
            Native.sl_move_options_defaults(&c, (UIntPtr)sizeof(Native.SlMoveOptions)).ThrowIfFailed();
            if (o.Where.HasValue) c.where = Pin(o.Where.Value);
            if (o.Arrived.HasValue) c.arrived = Pin(o.Arrived.Value);
            return c;
        }

        public Native.SlRotateOptions Pin(RotateOptions o)
        {
            Native.SlRotateOptions c;
            Native.sl_rotate_options_defaults(&c, (UIntPtr)sizeof(Native.SlRotateOptions)).ThrowIfFailed();
            if (o.Where.HasValue) c.where = Pin(o.Where.Value);
            if (o.Up.Given != Given.Unset) c.up = Pin(o.Up);
            return c;
        }

        public Native.SlViewOptions2 Pin(ViewOptions2 o)
        {
            Native.SlViewOptions2 c;
            Native.sl_view_options2_defaults(&c, (UIntPtr)sizeof(Native.SlViewOptions2)).ThrowIfFailed();
            if (o.TargetRadius.Given != Given.Unset) c.target_radius = Pin(o.TargetRadius);
            return c;
        }

        public Native.SlViewOptions3 Pin(ViewOptions3 o)
        {
            Native.SlViewOptions3 c;
            Native.sl_view_options3_defaults(&c, (UIntPtr)sizeof(Native.SlViewOptions3)).ThrowIfFailed();
            if (o.TargetRadius.Given != Given.Unset) c.target_radius = Pin(o.TargetRadius);
            if (o.VerticalFovDegrees.Given != Given.Unset) c.vertical_fov_degrees = Pin(o.VerticalFovDegrees);
            if (o.Up.Given != Given.Unset) c.up = Pin(o.Up);
            return c;
        }

        public Native.SlPromptOptions Pin(PromptOptions o)
        {
            Native.SlPromptOptions c;
            Native.sl_prompt_options_defaults(&c, (UIntPtr)sizeof(Native.SlPromptOptions)).ThrowIfFailed();
            c.prefer = o.Prefer ?? c.prefer;
            c.current = o.Current ?? c.current;
            c.margin = o.Margin ?? c.margin;
            return c;
        }

        public Native.SlSphereTrigger2 Pin(SphereTrigger2 o)
        {
            Native.SlSphereTrigger2 c;
            Native.sl_sphere_trigger2_defaults(&c, (UIntPtr)sizeof(Native.SlSphereTrigger2)).ThrowIfFailed();
            if (o.Center.Given != Given.Unset) c.center = Pin(o.Center);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.Radius.Given != Given.Unset) c.radius = Pin(o.Radius);
            return c;
        }

        public Native.SlSphereTrigger3 Pin(SphereTrigger3 o)
        {
            Native.SlSphereTrigger3 c;
            Native.sl_sphere_trigger3_defaults(&c, (UIntPtr)sizeof(Native.SlSphereTrigger3)).ThrowIfFailed();
            if (o.Center.Given != Given.Unset) c.center = Pin(o.Center);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.Radius.Given != Given.Unset) c.radius = Pin(o.Radius);
            return c;
        }

        public Native.SlBoxTrigger2 Pin(BoxTrigger2 o)
        {
            Native.SlBoxTrigger2 c;
            Native.sl_box_trigger2_defaults(&c, (UIntPtr)sizeof(Native.SlBoxTrigger2)).ThrowIfFailed();
            if (o.Center.Given != Given.Unset) c.center = Pin(o.Center);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.HalfDepth.Given != Given.Unset) c.half_depth = Pin(o.HalfDepth);
            if (o.HalfWidth.Given != Given.Unset) c.half_width = Pin(o.HalfWidth);
            return c;
        }

        public Native.SlBoxTrigger3 Pin(BoxTrigger3 o)
        {
            Native.SlBoxTrigger3 c;
            Native.sl_box_trigger3_defaults(&c, (UIntPtr)sizeof(Native.SlBoxTrigger3)).ThrowIfFailed();
            if (o.Center.Given != Given.Unset) c.center = Pin(o.Center);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.HalfDepth.Given != Given.Unset) c.half_depth = Pin(o.HalfDepth);
            if (o.HalfWidth.Given != Given.Unset) c.half_width = Pin(o.HalfWidth);
            if (o.HalfHeight.Given != Given.Unset) c.half_height = Pin(o.HalfHeight);
            if (o.Up.Given != Given.Unset) c.up = Pin(o.Up);
            return c;
        }

        public Native.SlGate2 Pin(Gate2 o)
        {
            Native.SlGate2 c;
            Native.sl_gate2_defaults(&c, (UIntPtr)sizeof(Native.SlGate2)).ThrowIfFailed();
            if (o.Center.Given != Given.Unset) c.center = Pin(o.Center);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.HalfWidth.Given != Given.Unset) c.half_width = Pin(o.HalfWidth);
            return c;
        }

        public Native.SlGate3 Pin(Gate3 o)
        {
            Native.SlGate3 c;
            Native.sl_gate3_defaults(&c, (UIntPtr)sizeof(Native.SlGate3)).ThrowIfFailed();
            if (o.Center.Given != Given.Unset) c.center = Pin(o.Center);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.HalfWidth.Given != Given.Unset) c.half_width = Pin(o.HalfWidth);
            if (o.HalfHeight.Given != Given.Unset) c.half_height = Pin(o.HalfHeight);
            if (o.Up.Given != Given.Unset) c.up = Pin(o.Up);
            return c;
        }

        public Native.SlObservers2 Pin(Observers2 o)
        {
            Native.SlObservers2 c;
            Native.sl_observers2_defaults(&c, (UIntPtr)sizeof(Native.SlObservers2)).ThrowIfFailed();
            if (o.Eye.Given != Given.Unset) c.eye = Pin(o.Eye);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.Cone.Given != Given.Unset) c.cone = Pin(o.Cone);
            if (o.Self.Indices.Given != Given.Unset) c.self.indices = Pin(o.Self.Indices);
            if (o.Self.IsSameIndex) c.self.is_same_index = 1;
            if (o.SeesLayers.Given != Given.Unset) c.sees_layers = Pin(o.SeesLayers);
            return c;
        }

        public Native.SlObservers3 Pin(Observers3 o)
        {
            Native.SlObservers3 c;
            Native.sl_observers3_defaults(&c, (UIntPtr)sizeof(Native.SlObservers3)).ThrowIfFailed();
            if (o.Eye.Given != Given.Unset) c.eye = Pin(o.Eye);
            if (o.Forward.Given != Given.Unset) c.forward = Pin(o.Forward);
            if (o.Cone.Given != Given.Unset) c.cone = Pin(o.Cone);
            if (o.Self.Indices.Given != Given.Unset) c.self.indices = Pin(o.Self.Indices);
            if (o.Self.IsSameIndex) c.self.is_same_index = 1;
            if (o.SeesLayers.Given != Given.Unset) c.sees_layers = Pin(o.SeesLayers);
            if (o.VerticalFovDegrees.Given != Given.Unset) c.vertical_fov_degrees = Pin(o.VerticalFovDegrees);
            if (o.Up.Given != Given.Unset) c.up = Pin(o.Up);
            return c;
        }

        public Native.SlTargets2 Pin(Targets2 o)
        {
            Native.SlTargets2 c;
            Native.sl_targets2_defaults(&c, (UIntPtr)sizeof(Native.SlTargets2)).ThrowIfFailed();
            if (o.Position.Given != Given.Unset) c.position = Pin(o.Position);
            if (o.Layers.Given != Given.Unset) c.layers = Pin(o.Layers);
            if (o.Radius.Given != Given.Unset) c.radius = Pin(o.Radius);
            return c;
        }

        public Native.SlTargets3 Pin(Targets3 o)
        {
            Native.SlTargets3 c;
            Native.sl_targets3_defaults(&c, (UIntPtr)sizeof(Native.SlTargets3)).ThrowIfFailed();
            if (o.Position.Given != Given.Unset) c.position = Pin(o.Position);
            if (o.Layers.Given != Given.Unset) c.layers = Pin(o.Layers);
            if (o.Radius.Given != Given.Unset) c.radius = Pin(o.Radius);
            return c;
        }

        public Native.SlQuery Pin(Query o)
        {
            Native.SlQuery c;
            Native.sl_query_defaults(&c, (UIntPtr)sizeof(Native.SlQuery)).ThrowIfFailed();
            c.nearest = o.Nearest ?? c.nearest;
            if (o.MaxPairs.HasValue) c.max_pairs = (UIntPtr)Math.Min(o.MaxPairs.Value, uint.MaxValue);
            c.executor = Pin(o.Executor);
            return c;
        }

        public Native.SlTrackingFrame Pin(TrackingFrame o)
        {
            Native.SlTrackingFrame c;
            Native.sl_tracking_frame_defaults(&c, (UIntPtr)sizeof(Native.SlTrackingFrame)).ThrowIfFailed();
            c.seconds = o.Seconds;
            c.observer_ids = Pin(o.ObserverIds);
            c.target_ids = Pin(o.TargetIds);
            if (o.GainCone.Given != Given.Unset) c.gain_cone = Pin(o.GainCone);
            if (o.VisibilityFactor.Given != Given.Unset) c.visibility_factor = Pin(o.VisibilityFactor);
            return c;
        }

        public Native.SlTrackingOptions Pin(TrackingOptions o, Native.SlQuery* query)
        {
            Native.SlTrackingOptions c;
            Native.sl_tracking_options_defaults(&c, (UIntPtr)sizeof(Native.SlTrackingOptions)).ThrowIfFailed();
            if (o.Occlusion) c.occlusion = 1;
            c.ray_budget = o.RayBudget ?? c.ray_budget;
            c.memory_seconds = o.MemorySeconds ?? c.memory_seconds;
            c.fill_per_second = o.FillPerSecond ?? c.fill_per_second;
            c.drain_per_second = o.DrainPerSecond ?? c.drain_per_second;
            c.alert_threshold = o.AlertThreshold ?? c.alert_threshold;
            *query = Pin(o.Query);
            c.query = query;
            return c;
        }
    }

    // Static methods behind delegates that live for good: IL2CPP can call back nothing else.
    static class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void RunFunction(IntPtr context, uint taskCount, IntPtr task, IntPtr data);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate Status JobFunction(IntPtr data, Native.SlRange range);

        // Ahead-of-time compilers look for this attribute by its name alone.
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        static readonly RunFunction run = OnRun;
        static readonly JobFunction job = OnJob;
        public static readonly IntPtr Run = Marshal.GetFunctionPointerForDelegate(run);
        public static readonly IntPtr Job = Marshal.GetFunctionPointerForDelegate(job);

        [MonoPInvokeCallback(typeof(RunFunction))]
        static void OnRun(IntPtr context, uint taskCount, IntPtr task, IntPtr data)
        {
            try { ((IExecutor)GCHandle.FromIntPtr(context).Target).Run(new TaskBatch(task, data, (int)taskCount)); }
            catch (Exception error) { Environment.FailFast("A Sightlane executor threw: " + error); }
        }

        [MonoPInvokeCallback(typeof(JobFunction))]
        static Status OnJob(IntPtr data, Native.SlRange range)
        {
            try { return ((Func<JobRange, Status>)GCHandle.FromIntPtr(data).Target)(new JobRange(range)); }
            catch (Exception error) { Environment.FailFast("A Sightlane job threw: " + error); }
            return Status.InvalidArgument;
        }
    }

    /// <summary>sightlane.h. Every type is blittable, so a bool is a byte; a view is passed as its span.</summary>
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Dll = "__Internal";
#else
        const string Dll = "sightlane_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        public static UIntPtr Size(int size)
        {
            if (size < 0)
                throw new ArgumentOutOfRangeException(nameof(size), "A size or an index is negative.");
            return (UIntPtr)size;
        }

        public static void CheckRange(int first, int count, int size)
        {
            if (first < 0 || count < 0 || count > size - first)
                throw new ArgumentOutOfRangeException(nameof(first), "The index or range leaves the array.");
        }

        public struct SlArray { public IntPtr data; public UIntPtr size; }
        public struct SlExecutor { public IntPtr run, context; public uint thread_count; }
        public struct SlRange { public UIntPtr first, count; }
        public struct SlVec2Span { public IntPtr x, y; public UIntPtr size; }
        public struct SlVec3Span { public IntPtr x, y, z; public UIntPtr size; }
        public struct SlQuatSpan { public IntPtr x, y, z, w; public UIntPtr size; }
        public struct SlFloatIn { public SlArray view; public float value; public byte is_single; }
        public struct SlUint32In { public SlArray view; public uint value; public byte is_single; }
        public struct SlVec2In { public SlVec2Span view; public Vec2 value; public byte is_single; }
        public struct SlVec3In { public SlVec3Span view; public Vec3 value; public byte is_single; }
        public struct SlQuatIn { public SlQuatSpan view; public Quat value; public byte is_single; }
        public struct SlConeIn { public SlVec3Span view; public Cone value; public byte is_single; }
        public struct SlStridedSpan { public IntPtr first; public UIntPtr stride_bytes, size; }
        public struct SlSteerOptions { public UIntPtr struct_size; public SlArray where; }
        public struct SlMoveOptions { public UIntPtr struct_size; public SlArray where, arrived; }
        public struct SlRotateOptions { public UIntPtr struct_size; public SlArray where; public SlVec3In up; }
        public struct SlViewOptions2 { public UIntPtr struct_size; public SlFloatIn target_radius; }
        public struct SlViewOptions3
        {
            public UIntPtr struct_size;
            public SlFloatIn target_radius, vertical_fov_degrees;
            public SlVec3In up;
        }
        public struct SlPromptOptions
        {
            public UIntPtr struct_size;
            public Prefer prefer;
            public uint current;
            public float margin;
        }
        public struct SlSphereTrigger2
        {
            public UIntPtr struct_size;
            public SlVec2In center, forward;
            public SlFloatIn radius;
        }
        public struct SlSphereTrigger3
        {
            public UIntPtr struct_size;
            public SlVec3In center, forward;
            public SlFloatIn radius;
        }
        public struct SlBoxTrigger2
        {
            public UIntPtr struct_size;
            public SlVec2In center, forward;
            public SlFloatIn half_depth, half_width;
        }
        public struct SlBoxTrigger3
        {
            public UIntPtr struct_size;
            public SlVec3In center, forward;
            public SlFloatIn half_depth, half_width, half_height;
            public SlVec3In up;
        }
        public struct SlGate2
        {
            public UIntPtr struct_size;
            public SlVec2In center, forward;
            public SlFloatIn half_width;
        }
        public struct SlGate3
        {
            public UIntPtr struct_size;
            public SlVec3In center, forward;
            public SlFloatIn half_width, half_height;
            public SlVec3In up;
        }
        public struct SlSelf { public SlUint32In indices; public byte is_same_index; }
        public struct SlObservers2
        {
            public UIntPtr struct_size;
            public SlVec2In eye, forward;
            public SlConeIn cone;
            public SlSelf self;
            public SlUint32In sees_layers;
        }
        public struct SlObservers3
        {
            public UIntPtr struct_size;
            public SlVec3In eye, forward;
            public SlConeIn cone;
            public SlSelf self;
            public SlUint32In sees_layers;
            public SlFloatIn vertical_fov_degrees;
            public SlVec3In up;
        }
        public struct SlTargets2
        {
            public UIntPtr struct_size;
            public SlVec2In position;
            public SlUint32In layers;
            public SlFloatIn radius;
        }
        public struct SlTargets3
        {
            public UIntPtr struct_size;
            public SlVec3In position;
            public SlUint32In layers;
            public SlFloatIn radius;
        }
        public struct SlQuery
        {
            public UIntPtr struct_size;
            public uint nearest;
            public UIntPtr max_pairs;
            public SlExecutor executor;
        }
        public struct SlTrackingFrame
        {
            public UIntPtr struct_size;
            public double seconds;
            public SlArray observer_ids, target_ids;
            public SlConeIn gain_cone;
            public SlFloatIn visibility_factor;
        }
        public struct SlTrackingOptions
        {
            public UIntPtr struct_size;
            public byte occlusion;
            public uint ray_budget;
            public float memory_seconds, fill_per_second, drain_per_second, alert_threshold;
            public SlQuery* query;
        }
        public struct SlRays2 { public ulong ticket; public SlVec2Span from, to; public SlArray observer, target; }
        public struct SlRays3 { public ulong ticket; public SlVec3Span from, to; public SlArray observer, target; }

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr sl_status_to_string(Status status);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int sl_version();
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr sl_version_string();
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_available_backends(Backend* backends, UIntPtr capacity);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Backend sl_active_backend();
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_set_backend(Backend backend);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr sl_backend_to_string(Backend backend);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern byte sl_float_mode_is_default();
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void sl_task_run(IntPtr task, IntPtr data, uint index);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlRange sl_split(UIntPtr count, UIntPtr parts, UIntPtr i);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_for_each_range(SlExecutor executor, UIntPtr count, IntPtr job, IntPtr data);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_mask_view_count(SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern byte sl_mask_view_any(SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern byte sl_mask_view_all(SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Cone sl_cone_default();
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Cone sl_cone_from_fov_degrees(float full_angle, float range);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Cone sl_cone_from_fov_radians(float full_angle, float range);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Cone sl_cone_from_cosine(float min_cosine, float range);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Cone sl_cone_with_near_radius(Cone cone, float radius);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern byte sl_cone_valid(Cone cone);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern float sl_cone_min_cosine(Cone cone);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern float sl_cone_range(Cone cone);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern float sl_cone_near_radius(Cone cone);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_cone_span_set(SlVec3Span cones, UIntPtr i, Cone cone);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_steer_options_defaults(SlSteerOptions* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_move_options_defaults(SlMoveOptions* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_rotate_options_defaults(SlRotateOptions* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_view_options2_defaults(SlViewOptions2* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_view_options3_defaults(SlViewOptions3* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_prompt_options_defaults(SlPromptOptions* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_sphere_trigger2_defaults(SlSphereTrigger2* trigger, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_sphere_trigger3_defaults(SlSphereTrigger3* trigger, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_box_trigger2_defaults(SlBoxTrigger2* trigger, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_box_trigger3_defaults(SlBoxTrigger3* trigger, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_gate2_defaults(SlGate2* gate, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_gate3_defaults(SlGate3* gate, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_add(SlFloatIn a, SlFloatIn b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_add2(SlVec2In a, SlVec2In b, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_add3(SlVec3In a, SlVec3In b, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_subtract(SlFloatIn a, SlFloatIn b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_subtract2(SlVec2In a, SlVec2In b, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_subtract3(SlVec3In a, SlVec3In b, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scale(SlFloatIn v, SlFloatIn s, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scale2(SlVec2In v, SlFloatIn s, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scale3(SlVec3In v, SlFloatIn s, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_add_scaled(SlFloatIn a, SlFloatIn b, SlFloatIn s, SlArray @out,
            SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_add_scaled2(SlVec2In a, SlVec2In b, SlFloatIn s, SlVec2Span @out,
            SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_add_scaled3(SlVec3In a, SlVec3In b, SlFloatIn s, SlVec3Span @out,
            SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_lerp(SlFloatIn a, SlFloatIn b, SlFloatIn t, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_lerp2(SlVec2In a, SlVec2In b, SlFloatIn t, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_lerp3(SlVec3In a, SlVec3In b, SlFloatIn t, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_dot2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_dot3(SlVec3In a, SlVec3In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_cross2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_cross3(SlVec3In a, SlVec3In b, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_length2(SlVec2In v, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_length3(SlVec3In v, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_length_squared2(SlVec2In v, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_length_squared3(SlVec3In v, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_distance2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_distance3(SlVec3In a, SlVec3In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_distance_squared2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_distance_squared3(SlVec3In a, SlVec3In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_normalize2(SlVec2In v, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_normalize3(SlVec3In v, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_normalize_or2(SlVec2In v, SlVec2In fallback, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_normalize_or3(SlVec3In v, SlVec3In fallback, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_direction2(SlVec2In from, SlVec2In to, SlVec2Span @out, SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_direction3(SlVec3In from, SlVec3In to, SlVec3Span @out, SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_direction_and_distance2(SlVec2In from, SlVec2In to, SlVec2Span direction,
            SlArray distance, SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_direction_and_distance3(SlVec3In from, SlVec3In to, SlVec3Span direction,
            SlArray distance, SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_project2(SlVec2In v, SlVec2In onto, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_project3(SlVec3In v, SlVec3In onto, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scalar_project2(SlVec2In v, SlVec2In onto, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scalar_project3(SlVec3In v, SlVec3In onto, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_reject2(SlVec2In v, SlVec2In onto, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_reject3(SlVec3In v, SlVec3In onto, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_reflect2(SlVec2In v, SlVec2In normal, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_reflect3(SlVec3In v, SlVec3In normal, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_clamp_length2(SlVec2In v, SlFloatIn max_length, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_clamp_length3(SlVec3In v, SlFloatIn max_length, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_cos_between2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_cos_between3(SlVec3In a, SlVec3In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_angle_between2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_angle_between3(SlVec3In a, SlVec3In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_signed_angle2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_signed_angle3(SlVec3In a, SlVec3In b, SlVec3In axis, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_heading_radians2(SlVec2In v, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_heading_degrees2(SlVec2In v, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_direction_from_degrees2(SlFloatIn degrees, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_direction_from_radians2(SlFloatIn radians, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_lengthdir2(SlFloatIn length, SlFloatIn degrees, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_forward_from_quaternion3(SlQuatIn rotation, SlVec3In local_axis,
            SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_velocity_towards2(SlVec2In from, SlVec2In to, SlFloatIn speed, SlVec2Span @out,
            SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_velocity_towards3(SlVec3In from, SlVec3In to, SlFloatIn speed, SlVec3Span @out,
            SlSteerOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span @out,
            SlMoveOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span @out,
            SlMoveOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_rotate_towards2(SlVec2In v, SlVec2In direction, SlFloatIn max_radians,
            SlVec2Span @out, SlRotateOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_rotate_towards3(SlVec3In v, SlVec3In direction, SlFloatIn max_radians,
            SlVec3Span @out, SlRotateOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_turn_to_face2(SlVec2In forward, SlVec2In eye, SlVec2In target,
            SlFloatIn max_radians, SlVec2Span @out, SlRotateOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_turn_to_face3(SlVec3In forward, SlVec3In eye, SlVec3In target,
            SlFloatIn max_radians, SlVec3Span @out, SlRotateOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_range2(SlVec2In a, SlVec2In b, SlFloatIn radius, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_range3(SlVec3In a, SlVec3In b, SlFloatIn radius, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_front2(SlVec2In eye, SlVec2In forward, SlVec2In target, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_front3(SlVec3In eye, SlVec3In forward, SlVec3In target, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_cone2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target,
            SlArray mask, SlViewOptions2* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_cone3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target,
            SlArray mask, SlViewOptions3* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_visibility2(SlVec2In eye, SlVec2In forward, SlConeIn cone, SlVec2In target,
            SlFloatIn factor, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_visibility3(SlVec3In eye, SlVec3In forward, SlConeIn cone, SlVec3In target,
            SlFloatIn factor, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_reach2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In @object,
            SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_reach3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In @object,
            SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_pick_prompt2(SlVec2In eye, SlVec2In forward, SlFloatIn reach, SlVec2In @object,
            ref uint choice, SlPromptOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_pick_prompt3(SlVec3In eye, SlVec3In forward, SlFloatIn reach, SlVec3In @object,
            ref uint choice, SlPromptOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_sphere_trigger2(SlVec2In position, SlVec2In facing, SlSphereTrigger2* trigger,
            SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_sphere_trigger3(SlVec3In position, SlVec3In facing, SlSphereTrigger3* trigger,
            SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_box_trigger2(SlVec2In position, SlVec2In facing, SlBoxTrigger2* trigger,
            SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_in_box_trigger3(SlVec3In position, SlVec3In facing, SlBoxTrigger3* trigger,
            SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_crossed_gate2(SlVec2In previous, SlVec2In position, SlGate2* gate, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_crossed_gate3(SlVec3In previous, SlVec3In position, SlGate3* gate, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_compare(SlFloatIn a, Comparison comparison, SlFloatIn b, SlArray mask);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_mask_and(SlArray a, SlArray b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_mask_or(SlArray a, SlArray b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_mask_and_not(SlArray a, SlArray b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_mask_not(SlArray a, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_to_indices(SlArray mask, SlArray @out, ref UIntPtr count);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_select(SlArray mask, SlFloatIn if_set, SlFloatIn if_clear, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_select2(SlArray mask, SlVec2In if_set, SlVec2In if_clear, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_select3(SlArray mask, SlVec3In if_set, SlVec3In if_clear, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_gather(SlFloatIn source, SlArray indices, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_gather2(SlVec2In source, SlArray indices, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_gather3(SlVec3In source, SlArray indices, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scatter(SlFloatIn values, SlArray indices, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scatter2(SlVec2In values, SlArray indices, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_scatter3(SlVec3In values, SlArray indices, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_strided(SlStridedSpan source, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_strided2(SlStridedSpan source, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_strided3(SlStridedSpan source, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_strided4(SlStridedSpan source, SlQuatSpan @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_strided_uint32(SlStridedSpan source, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_strided_cones(SlStridedSpan source, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_store_strided(SlFloatIn source, SlStridedSpan @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_store_strided2(SlVec2In source, SlStridedSpan @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_store_strided3(SlVec3In source, SlStridedSpan @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_store_strided4(SlQuatIn source, SlStridedSpan @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_store_strided_uint32(SlUint32In source, SlStridedSpan @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_relative2(SlStridedSpan source, Origin2 origin, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_load_relative3(SlStridedSpan source, Origin3 origin, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_fast_normalize2(SlVec2In v, SlVec2Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_fast_normalize3(SlVec3In v, SlVec3Span @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_fast_angle_between2(SlVec2In a, SlVec2In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_fast_angle_between3(SlVec3In a, SlVec3In b, SlArray @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_fast_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step,
            SlVec2Span @out, SlMoveOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_fast_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step,
            SlVec3Span @out, SlMoveOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_observers2_defaults(SlObservers2* observers, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_observers3_defaults(SlObservers3* observers, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_targets2_defaults(SlTargets2* targets, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_targets3_defaults(SlTargets3* targets, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_query_defaults(SlQuery* query, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_perception2_create(NativeAllocator* allocator, ref IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void sl_perception2_destroy(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_perception2_update(IntPtr perception, SlObservers2* observers,
            SlTargets2* targets, SlQuery* query);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_perception2_targets_of(IntPtr perception, UIntPtr observer);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_perception2_observers_of(IntPtr perception, UIntPtr target, SlArray* observers);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_perception2_pair_count(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_perception2_observer_count(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_perception2_target_count(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_perception3_create(NativeAllocator* allocator, ref IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void sl_perception3_destroy(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_perception3_update(IntPtr perception, SlObservers3* observers,
            SlTargets3* targets, SlQuery* query);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_perception3_targets_of(IntPtr perception, UIntPtr observer);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_perception3_observers_of(IntPtr perception, UIntPtr target, SlArray* observers);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_perception3_pair_count(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_perception3_observer_count(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_perception3_target_count(IntPtr perception);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracking_frame_defaults(SlTrackingFrame* frame, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracking_options_defaults(SlTrackingOptions* options, UIntPtr struct_size);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker2_create(NativeAllocator* allocator, ref IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void sl_tracker2_destroy(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker2_update(IntPtr tracker, SlObservers2* observers, SlTargets2* targets,
            SlTrackingFrame* frame, SlTrackingOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_tracker2_gained(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_tracker2_lost(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_tracker2_alerted(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlRays2 sl_tracker2_rays(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker2_answer(IntPtr tracker, ulong ticket, SlArray clear);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern byte sl_tracker2_contact(IntPtr tracker, ulong observer, ulong target, Contact2* @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_tracker2_contacts_of(IntPtr tracker, ulong observer, Contact2* @out,
            UIntPtr capacity);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_tracker2_contact_count(IntPtr tracker, ulong observer);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_tracker2_pair_count(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker2_copy_from(IntPtr tracker, IntPtr other);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker3_create(NativeAllocator* allocator, ref IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void sl_tracker3_destroy(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker3_update(IntPtr tracker, SlObservers3* observers, SlTargets3* targets,
            SlTrackingFrame* frame, SlTrackingOptions* options);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_tracker3_gained(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_tracker3_lost(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlArray sl_tracker3_alerted(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern SlRays3 sl_tracker3_rays(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker3_answer(IntPtr tracker, ulong ticket, SlArray clear);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern byte sl_tracker3_contact(IntPtr tracker, ulong observer, ulong target, Contact3* @out);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_tracker3_contacts_of(IntPtr tracker, ulong observer, Contact3* @out,
            UIntPtr capacity);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_tracker3_contact_count(IntPtr tracker, ulong observer);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern UIntPtr sl_tracker3_pair_count(IntPtr tracker);
        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Status sl_tracker3_copy_from(IntPtr tracker, IntPtr other);
    }
}
