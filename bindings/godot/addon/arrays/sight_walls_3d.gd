@tool
class_name SightWalls3D
extends SightWalls
## Walls in 3D: triangles, a height map and tiles.


func _init() -> void:
	_dimension = 3


## Replaces the triangles. Each three points of [param corners] are one, as from
## [method Mesh.get_faces]. They block from both sides.
func set_triangles(corners: PackedVector3Array) -> void:
	_core._set_fixed(3, corners)


## Replaces the ground. [param heights] has one for each point, row by row, as in
## [member HeightMapShape3D.map_data]. [param origin] is the x and z of the first.
func set_terrain(
	heights: PackedFloat32Array, size: Vector2i, cell_size := 1.0, origin := Vector2.ZERO
) -> void:
	if _may_set_grid():
		_core._set_terrain(3, 0, null, size.x, size.y, cell_size, origin, heights)


## A cone as the walls cut it, as a fan of triangles: the eye, and then the points of the outline
## in order. They lie level with the eye.
func get_outline(
	eye: Vector3, forward: Vector3, fov_degrees: float, sight_range: float, near_radius := 0.0
) -> PackedVector3Array:
	var points := PackedVector3Array()
	_core._outline(3, eye, forward, fov_degrees, sight_range, near_radius, points)
	return points
