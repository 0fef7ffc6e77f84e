@tool
@icon("../icons/world_3d.svg")
class_name SightWorld3D
extends SightWorld
## Runs every [SightObserver3D] and [SightTarget3D] of a level. Add one anywhere in the scene.
##
## It finds the walls itself: each [PhysicsBody3D], [GridMap] and colliding [CSGShape3D] on
## [member SightWorld.wall_mask], and each [SightBlocker3D]. A character or a rigid body that
## carries an observer or a target is no wall.

## The scene's walls, for rays and packed arrays of your own. They move in each physics tick.
var walls: SightWalls3D:
	get:
		_scene.catch_up(self)
		return _scene.walls as SightWalls3D


func _new_scene() -> _SceneWalls:
	return preload("../internal/scene_walls_3d.gd").new()


## Every observer within [param reach] of [param at] hears it, through walls too. See
## [method SightObserver3D.hear].
func make_noise(source: SightTarget3D, at: Vector3, reach: float, amount := 0.5) -> void:
	_make_noise(source, at, reach, amount)
