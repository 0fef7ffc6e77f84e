@tool
@icon("../icons/observer_2d.svg")
class_name SightObserver2D
extends Node2D
## A pair of eyes. It looks along its own +X, as [method Node2D.look_at] turns a node.
##
## It sees each [SightTarget2D] that is in its cone and not behind a wall. While it does, its
## awareness of that target rises, until it is alerted. The scene needs a [SightWorld2D], which has
## the rates. In a signal, [code]target[/code] is [code]null[/code] if that node has been freed.
## [codeblock]
## func _on_eyes_alerted(target: SightTarget2D) -> void:
##     walk_to($Eyes.get_last_known_position(target))
## [/codeblock]

# The world emits them.
@warning_ignore_start("unused_signal")
## Emitted when a target comes into sight.
signal target_gained(target: SightTarget2D)
## Emitted when a target goes out of sight, or leaves the tree.
signal target_lost(target: SightTarget2D)
## Emitted when awareness of a target reaches 1.
signal alerted(target: SightTarget2D)
## Emitted when an alerted observer's awareness is back at 0, or it forgets the target.
signal calmed(target: SightTarget2D)
## Emitted when it no longer remembers a target. See [member SightWorld.memory_seconds].
signal target_forgotten(target: SightTarget2D)
## Emitted for a noise. Awareness and the last known position follow in the next physics tick.
signal heard(source: SightTarget2D, at: Vector2)
@warning_ignore_restore("unused_signal")

const _Member := preload("../internal/member.gd")
const _Cone := preload("../internal/cone.gd")

## While it is off, or the node is paused, it sees nothing. It still remembers.
@export var enabled := true:
	set(value):
		enabled = value
		_member.touch()
## The whole angle of its cone.
@export_range(0.0, 360.0, 0.5, "degrees") var fov_degrees := 90.0:
	set(value):
		fov_degrees = clampf(value, 0.0, 360.0)
		_member.touch()
## How far it sees, in the world's units. The node's scale plays no part.
@export_range(0.0, 2048.0, 1.0, "or_greater", "suffix:px") var sight_range := 300.0:
	set(value):
		sight_range = maxf(value, 0.0)
		_member.touch()
## This close, it also notices what is behind it.
@export_range(0.0, 256.0, 1.0, "or_greater", "suffix:px") var near_radius := 0.0:
	set(value):
		near_radius = maxf(value, 0.0)
		_member.touch()
## The layers that it sees. See [member SightTarget2D.sight_layer].
@export_flags_2d_physics var sight_mask := 1:
	set(value):
		sight_mask = value
		_member.touch()
## Its name in a saved game. Leave it empty unless the node's path differs from run to run.
@export var save_id := ""

@export_group("Cone")
## Draws its cone in the game, as the walls cut it. The editor always does.
@export var draw_cone := false:
	set(value):
		draw_cone = value
		_switch_cone()
## The colour of the drawn cone.
@export var cone_color := Color(1.0, 0.85, 0.3, 0.3)

var _member := _Member.new(self, true)
var _drawn := []  # So that an idle editor does not draw.


## Whether it saw the target in the last physics tick.
func can_see(target: SightTarget2D) -> bool:
	return _member.fact(target, _Member.Fact.SEEN) != 0.0


## Why it does not see the target, in words for a designer. It is empty if it does.
func why_not_seen(target: SightTarget2D) -> String:
	return _member.why_not_seen(target)


## Its awareness of the target, from 0 to 1.
func get_awareness(target: SightTarget2D) -> float:
	return _member.fact(target, _Member.Fact.AWARENESS)


## Whether it has been alerted to the target, and not calmed since.
func is_alert(target: SightTarget2D) -> bool:
	return _member.fact(target, _Member.Fact.ALERT) != 0.0


## Whether it sees or remembers the target.
func knows_of(target: SightTarget2D) -> bool:
	return not _member.contact(target).is_empty()


## Where it last saw or heard the target, or [constant Vector2.INF] if it does not know of it.
func get_last_known_position(target: SightTarget2D) -> Vector2:
	var at := _member.contact(target).slice(_Member.Fact.POSITION)
	return Vector2.INF if at.is_empty() else Vector2(at[0], at[1])


## How long ago it last saw or heard the target, or [constant @GDScript.INF].
func get_seconds_since_known(target: SightTarget2D) -> float:
	return _member.seconds_since_known(target)


## The targets that it sees.
func get_seen_targets() -> Array[SightTarget2D]:
	var seen: Array[SightTarget2D] = []
	_member.list_targets(true, seen)
	return seen


## The targets that it sees, and then those that it remembers, latest first.
func get_known_targets() -> Array[SightTarget2D]:
	var known: Array[SightTarget2D] = []
	_member.list_targets(false, known)
	return known


## A noise, a hit or a radio call. It takes [param source] to be [param at] that place, and its
## awareness rises by [param amount]. It ignores its own agent.
func hear(source: SightTarget2D, at: Vector2, amount := 0.5) -> void:
	_member.hear(source, at, amount)


## Drops all that it knows of the target, in the next physics tick.
func forget(target: SightTarget2D) -> void:
	_member.forget(target)


## Its cone as the walls cut it, in global coordinates. See [method SightWalls2D.get_outline].
func get_outline() -> PackedVector2Array:
	var walls := _member.agents.walls as SightWalls2D if _member.agents else SightWalls2D.new()
	var reach := minf(sight_range, _Cone.LONGEST)
	return walls.get_outline(global_position, global_transform.x, fov_degrees, reach, near_radius)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PREDELETE:
			pass
		NOTIFICATION_READY:
			_switch_cone()
		NOTIFICATION_INTERNAL_PROCESS:
			var points := get_outline() if enabled else PackedVector2Array()
			if _drawn != [points, cone_color, global_transform]:
				_drawn = [points, cone_color, global_transform]
				queue_redraw()
		NOTIFICATION_DRAW:
			if is_processing_internal() and not _drawn.is_empty():
				_Cone.draw_2d(self, _drawn[0], cone_color)
		_:
			_member.notify(what)


func _switch_cone() -> void:
	var draws := draw_cone or Engine.is_editor_hint()
	set_process_internal(draws)
	queue_redraw()
