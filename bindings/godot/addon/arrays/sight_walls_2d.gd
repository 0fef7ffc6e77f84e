@tool
class_name SightWalls2D
extends SightWalls
## Walls in 2D: tiles and line segments.


func _init() -> void:
	_dimension = 2


## Replaces the segments. Each two points of [param ends] are one.
func set_segments(ends: PackedVector2Array) -> void:
	_core._set_fixed(2, ends)


## A cone as the walls cut it, as a fan of triangles: the eye, and then the points of the outline
## in order.
func get_outline(
	eye: Vector2, forward: Vector2, fov_degrees: float, sight_range: float, near_radius := 0.0
) -> PackedVector2Array:
	var points := PackedVector2Array()
	_core._outline(2, eye, forward, fov_degrees, sight_range, near_radius, points)
	return points
