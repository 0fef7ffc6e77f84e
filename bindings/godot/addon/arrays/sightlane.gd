@tool
class_name Sightlane
extends RefCounted
## Vector maths and vision cones for whole packed arrays, in one call.
##
## Each [Variant] argument is one value for all elements, or a packed array with one for each:
## [Vector2] or [PackedVector2Array], [Vector3] or [PackedVector3Array], [float] or
## [PackedFloat32Array]. A bad argument prints an error, and the result is empty.
## [codeblock]
## var seen := Sightlane.in_cone(guard_position, guard_forward, crowd, 90.0, 300.0)
## [/codeblock]


## The dot product of each pair of vectors, in 2D or 3D.
static func dot(a: Variant, b: Variant) -> PackedFloat32Array:
	var products := PackedFloat32Array()
	SightlaneCore.new()._dot(_dimension_of(a), a, b, products)
	return products


## Each vector at a length of 1. A zero vector stays zero.
static func normalize_2d(vectors: PackedVector2Array) -> PackedVector2Array:
	var units := PackedVector2Array()
	SightlaneCore.new()._normalize(2, vectors, units)
	return units


## [method normalize_2d] in 3D.
static func normalize_3d(vectors: PackedVector3Array) -> PackedVector3Array:
	var units := PackedVector3Array()
	SightlaneCore.new()._normalize(3, vectors, units)
	return units


## A 1 for each target that is in its eye's cone, and otherwise a 0, in 2D or 3D. [param forward]
## has any length, and [param fov_degrees] is the whole angle. Within [param near_radius] the angle
## does not matter.
static func in_cone(
	eye: Variant,
	forward: Variant,
	target: Variant,
	fov_degrees: Variant,
	sight_range: Variant = INF,
	near_radius: Variant = 0.0
) -> PackedByteArray:
	var seen := PackedByteArray()
	SightlaneCore.new()._in_cone(
		_dimension_of(eye), eye, forward, target, fov_degrees, sight_range, near_radius, seen
	)
	return seen


## Each point moved towards its goal by at most [param max_step]. It lands exactly, and never past.
static func move_towards_2d(from: Variant, to: Variant, max_step: Variant) -> PackedVector2Array:
	var moved := PackedVector2Array()
	SightlaneCore.new()._move_towards(2, from, to, max_step, moved)
	return moved


## [method move_towards_2d] in 3D.
static func move_towards_3d(from: Variant, to: Variant, max_step: Variant) -> PackedVector3Array:
	var moved := PackedVector3Array()
	SightlaneCore.new()._move_towards(3, from, to, max_step, moved)
	return moved


static func _dimension_of(vectors: Variant) -> int:
	return 3 if vectors is Vector3 or vectors is PackedVector3Array else 2
