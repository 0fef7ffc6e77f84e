@tool
class_name SightWalls
extends RefCounted
## What blocks sight, and rays against it. Make a [SightWalls2D] or a [SightWalls3D].
##
## A world node keeps one for its scene: see [member SightWorld2D.walls]. Each [Variant] argument is
## one vector for all rays, or a packed array with one for each. A bad argument prints an error,
## and changes nothing.

var _core := SightlaneCore.new()
var _dimension := 2
var _is_of_a_scene := false


## A 1 for each ray that nothing blocks, and otherwise a 0.
func line_of_sight(eye: Variant, target: Variant) -> PackedByteArray:
	var clear := PackedByteArray()
	_core._line_of_sight(_dimension, eye, target, clear)
	return clear


## How much sight is left along each ray after smoke: 1 in plain sight, and 0 where it is blocked.
func clarity(eye: Variant, target: Variant) -> PackedFloat32Array:
	var left := PackedFloat32Array()
	_core._clarity(_dimension, eye, target, left)
	return left


## Where each ray meets its first solid wall. It passes through smoke, and through a circle, sphere,
## capsule or box that it starts in. Each value is a packed array with an element for each ray:
## [br]- [code]fraction[/code]: of the way from [param from] to [param to]. It is 1 for no hit.
## [br]- [code]position[/code]: of the hit, or [param to].
## [br]- [code]normal[/code]: of the wall, or zero.
## [br]- [code]collider_id[/code]: of the body or layer that was hit, or 0. See
## [method @GlobalScope.instance_from_id].
func cast_rays(from: Variant, to: Variant) -> Dictionary:
	var hits := {
		"fraction": PackedFloat32Array(),
		"position": _no_vectors(),
		"normal": _no_vectors(),
		"collider_id": PackedInt64Array(),
	}
	_core._cast_rays(
		_dimension, from, to, hits.fraction, hits.position, hits.normal, hits.collider_id
	)
	return hits


## Replaces the grid of tiles. [param solid] has a byte for each, row by row, and any but 0 blocks.
## In 3D the grid lies along x and z, and a solid tile is a column of endless height.
func set_tiles(
	solid: PackedByteArray, size: Vector2i, cell_size := 1.0, origin := Vector2.ZERO
) -> void:
	if _may_set_grid():
		_core._set_tiles(_dimension, 0, null, size.x, size.y, cell_size, origin, solid)


## Opens or shuts one tile of the grid that [method set_tiles] gave.
func set_tile(cell: Vector2i, solid: bool) -> void:
	if _may_set_grid():
		_core._set_tile(_dimension, cell.x, cell.y, solid)


func _may_set_grid() -> bool:
	if _is_of_a_scene:
		push_error("Sightlane: a world's grids follow its scene; change that, or make new walls.")
	return not _is_of_a_scene


func _no_vectors() -> Variant:
	if _dimension == 2:
		return PackedVector2Array()
	return PackedVector3Array()
