@tool
@icon("../icons/world_2d.svg")
class_name SightWorld2D
extends SightWorld
## Runs every [SightObserver2D] and [SightTarget2D] of a level. Add one anywhere in the scene.
##
## It finds the walls itself: each [TileMapLayer] and [PhysicsBody2D] on [member
## SightWorld.wall_mask], and each [SightBlocker2D]. A character or a rigid body that carries an
## observer or a target is no wall.

## The scene's walls, for rays and packed arrays of your own. They move in each physics tick.
var walls: SightWalls2D:
	get:
		_scene.catch_up(self)
		return _scene.walls as SightWalls2D


func _new_scene() -> _SceneWalls:
	return preload("../internal/scene_walls_2d.gd").new()


## Every observer within [param reach] of [param at] hears it, through walls too. See
## [method SightObserver2D.hear].
func make_noise(source: SightTarget2D, at: Vector2, reach: float, amount := 0.5) -> void:
	_make_noise(source, at, reach, amount)
