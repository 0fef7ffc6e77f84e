@tool
class_name SightPerception
extends RefCounted
## Who sees whom in a crowd with no nodes, in 2D or 3D.
##
## Keep one between frames. Each [Variant] is one value for all, or a packed array with one for each
## observer or target. A bad one prints an error, and the last result stays.
## [codeblock]
## sight.fov_degrees = 90.0
## sight.sight_range = 300.0
## sight.update_crowd(positions, forwards)
## for other in sight.get_targets(0):
##     print("Agent 0 sees agent ", other)
## [/codeblock]

## The whole angle of each observer's cone: a [float] or a [PackedFloat32Array].
var fov_degrees: Variant = 90.0
## How far each observer sees.
var sight_range: Variant = INF
## Within this, an observer sees all round.
var near_radius: Variant = 0.0
## The layers that each observer sees: an [int] or a [PackedInt32Array].
var sight_mask: Variant = 1
## The layers that each target is on.
var sight_layer: Variant = 1
## A target with a radius is seen when its side is.
var target_radius: Variant = 0.0
## Each observer keeps only this many targets, nearest first. 0 keeps all, in no special order.
var nearest := 0
## What blocks sight, or [code]null[/code].
var walls: SightWalls

var _core := SightlaneCore.new()
var _starts := PackedInt32Array([0])
var _targets := PackedInt32Array()


## Finds the targets that each observer sees. Returns whether it succeeded.
func update(eye: Variant, forward: Variant, target: Variant) -> bool:
	return _perceive(eye, forward, target, false)


## [method update] for agents who look at each other. None sees itself.
func update_crowd(position: Variant, forward: Variant) -> bool:
	return _perceive(position, forward, null, true)


## The indices of the targets that an observer sees.
func get_targets(observer: int) -> PackedInt32Array:
	if observer < 0 or observer >= _starts.size() - 1:
		push_error("Sightlane: observer %d was not in the last update." % observer)
		return PackedInt32Array()
	return _targets.slice(_starts[observer], _starts[observer + 1])


## How many pairs of observer and seen target there are.
func get_pair_count() -> int:
	return _targets.size()


func _perceive(eye: Variant, forward: Variant, target: Variant, same_crowd: bool) -> bool:
	return _core._perceive(
		walls._dimension if walls else Sightlane._dimension_of(eye),
		walls._core if walls else null,
		eye,
		forward,
		same_crowd,
		target,
		fov_degrees,
		sight_range,
		near_radius,
		sight_mask,
		sight_layer,
		target_radius,
		nearest,
		_starts,
		_targets
	)
