// ISPC, for the host's own target. `Data` is `PeerData` of kernel_peers.hpp, member for member.

struct Vectors {
    uniform float* uniform x;
    uniform float* uniform y;
    uniform float* uniform z;
    uniform float* uniform packed;
};

struct Data {
    uint64 n;
    Vectors a;
    Vectors b;
    Vectors forward;
    uniform float* uniform fraction;
    float point[3];
    float facing[3];
    float min_cosine;
    float range;
    float step;
    Vectors out;
    uniform float* uniform floats;
    uniform uint8* uniform flags;
};

typedef float<3> V;

static inline V load(const uniform Vectors& v, int i) {
    V value = {v.x[i], v.y[i], v.z[i]};
    return value;
}

static inline V one(const uniform float v[]) {
    V value = {v[0], v[1], v[2]};
    return value;
}

static inline void store(V value, const uniform Vectors& out, int i) {
    out.x[i] = value.x;
    out.y[i] = value.y;
    out.z[i] = value.z;
}

static inline float dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float inverse_root(float square) { return rsqrt(max(square, 1e-30f)); }

static inline void store_seen(V forward, V offset, const uniform Data& d, uniform int first) {
    float square = dot(offset, offset);
    float ahead = dot(forward, offset);
    uniform int bits =
        packmask(and(square <= d.range * d.range, ahead * abs(ahead) > d.min_cosine * d.min_cosine * square));
    if (programCount == 16)
        ((uniform uint16* uniform)d.flags)[first >> 4] = bits;
    else if (programCount == 8 || (first & 7) == 0)
        d.flags[first >> 3] = bits;
    else
        d.flags[first >> 3] |= bits << (first & 7);
}

export void ispc_dot(const uniform Data& shared) {
    const uniform Data d = shared;
    foreach (i = 0 ... (uniform int)d.n)
        d.floats[i] = dot(load(d.a, i), load(d.b, i));
}

export void ispc_normalize(const uniform Data& shared) {
    const uniform Data d = shared;
    foreach (i = 0 ... (uniform int)d.n) {
        V v = load(d.a, i);
        store(v * inverse_root(dot(v, v)), d.out, i);
    }
}

// Every size here is a multiple of 16, which spares these two a tail, as padded arrays would.
export void ispc_one_eye(const uniform Data& shared) {
    const uniform Data d = shared;
    for (uniform int first = 0; first < (uniform int)d.n; first += programCount)
        store_seen(one(d.facing), load(d.a, first + programIndex) - one(d.point), d, first);
}

export void ispc_many_eyes(const uniform Data& shared) {
    const uniform Data d = shared;
    for (uniform int first = 0; first < (uniform int)d.n; first += programCount)
        store_seen(load(d.forward, first + programIndex), one(d.point) - load(d.a, first + programIndex), d, first);
}

export void ispc_angle_between(const uniform Data& shared) {
    const uniform Data d = shared;
    foreach (i = 0 ... (uniform int)d.n) {
        V a = load(d.a, i);
        V b = load(d.b, i);
        d.floats[i] = acos(clamp(dot(a, b) * inverse_root(dot(a, a) * dot(b, b)), -1.0f, 1.0f));
    }
}

export void ispc_move_towards(const uniform Data& shared) {
    const uniform Data d = shared;
    foreach (i = 0 ... (uniform int)d.n) {
        V from = load(d.a, i);
        V offset = load(d.b, i) - from;
        store(from + offset * min(d.step * inverse_root(dot(offset, offset)), 1.0f), d.out, i);
    }
}
