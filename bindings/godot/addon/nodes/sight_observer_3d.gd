@tool
@icon("../icons/observer_3d.svg")
class_name SightObserver3D
extends Node3D
## A pair of eyes. It looks along its own -Z, as [method Node3D.look_at] turns a node.
##
## It sees each [SightTarget3D] that is in its cone and not behind a wall. While it does, its
## awareness of that target rises, until it is alerted. The scene needs a [SightWorld3D], which has
## the rates. In a signal, [code]target[/code] is [code]null[/code] if that node has been freed.
## [codeblock]
## func _on_eyes_alerted(target: SightTarget3D) -> void:
##     walk_to($Eyes.get_last_known_position(target))
## [/codeblock]

# The world emits them.
@warning_ignore_start("unused_signal")
## Emitted when a target comes into sight.
signal target_gained(target: SightTarget3D)
## Emitted when a target goes out of sight, or leaves the tree.
signal target_lost(target: SightTarget3D)
## Emitted when awareness of a target reaches 1.
signal alerted(target: SightTarget3D)
## Emitted when an alerted observer's awareness is back at 0, or it forgets the target.
signal calmed(target: SightTarget3D)
## Emitted when it no longer remembers a target. See [member SightWorld.memory_seconds].
signal target_forgotten(target: SightTarget3D)
## Emitted for a noise. Awareness and the last known position follow in the next physics tick.
signal heard(source: SightTarget3D, at: Vector3)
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
## The whole angle that it sees above and below the horizon. 180 is no limit.
@export_range(0.0, 180.0, 0.5, "degrees") var vertical_fov_degrees := 180.0:
	set(value):
		vertical_fov_degrees = clampf(value, 0.0, 180.0)
		_member.touch()
## How far it sees, in the world's units. The node's scale plays no part.
@export_range(0.0, 200.0, 0.1, "or_greater", "suffix:m") var sight_range := 20.0:
	set(value):
		sight_range = maxf(value, 0.0)
		_member.touch()
## This close, it also notices what is behind it.
@export_range(0.0, 10.0, 0.1, "or_greater", "suffix:m") var near_radius := 0.0:
	set(value):
		near_radius = maxf(value, 0.0)
		_member.touch()
## The layers that it sees. See [member SightTarget3D.sight_layer].
@export_flags_3d_physics var sight_mask := 1:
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
## How far above the eye the cone is drawn. Make it negative to lay the cone on the floor.
@export_range(-3.0, 3.0, 0.01, "or_less", "or_greater", "suffix:m") var cone_offset := 0.0

var _member := _Member.new(self, true)
var _drawn := []  # So that an idle editor does not draw.
var _cone: MeshInstance3D


## Whether it saw the target in the last physics tick.
func can_see(target: SightTarget3D) -> bool:
	return _member.fact(target, _Member.Fact.SEEN) != 0.0


## Why it does not see the target, in words for a designer. It is empty if it does.
func why_not_seen(target: SightTarget3D) -> String:
	return _member.why_not_seen(target)


## Its awareness of the target, from 0 to 1.
func get_awareness(target: SightTarget3D) -> float:
	return _member.fact(target, _Member.Fact.AWARENESS)


## Whether it has been alerted to the target, and not calmed since.
func is_alert(target: SightTarget3D) -> bool:
	return _member.fact(target, _Member.Fact.ALERT) != 0.0


## Whether it sees or remembers the target.
func knows_of(target: SightTarget3D) -> bool:
	return not _member.contact(target).is_empty()


## Where it last saw or heard the target, or [constant Vector3.INF] if it does not know of it.
func get_last_known_position(target: SightTarget3D) -> Vector3:
	var at := _member.contact(target).slice(_Member.Fact.POSITION)
	return Vector3.INF if at.is_empty() else Vector3(at[0], at[1], at[2])


## How long ago it last saw or heard the target, or [constant @GDScript.INF].
func get_seconds_since_known(target: SightTarget3D) -> float:
	return _member.seconds_since_known(target)


## The targets that it sees.
func get_seen_targets() -> Array[SightTarget3D]:
	var seen: Array[SightTarget3D] = []
	_member.list_targets(true, seen)
	return seen


## The targets that it sees, and then those that it remembers, latest first.
func get_known_targets() -> Array[SightTarget3D]:
	var known: Array[SightTarget3D] = []
	_member.list_targets(false, known)
	return known


## A noise, a hit or a radio call. It takes [param source] to be [param at] that place, and its
## awareness rises by [param amount]. It ignores its own agent.
func hear(source: SightTarget3D, at: Vector3, amount := 0.5) -> void:
	_member.hear(source, at, amount)


## Drops all that it knows of the target, in the next physics tick.
func forget(target: SightTarget3D) -> void:
	_member.forget(target)


## Its cone as the walls cut it, in global coordinates. See [method SightWalls3D.get_outline].
func get_outline() -> PackedVector3Array:
	var walls := _member.agents.walls as SightWalls3D if _member.agents else SightWalls3D.new()
	var reach := minf(sight_range, _Cone.LONGEST)
	return walls.get_outline(global_position, -global_basis.z, fov_degrees, reach, near_radius)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_PREDELETE:
			pass
		NOTIFICATION_READY:
			_switch_cone()
		NOTIFICATION_INTERNAL_PROCESS:
			var points := get_outline() if enabled else PackedVector3Array()
			if _drawn != [points, cone_color, cone_offset]:
				_drawn = [points, cone_color, cone_offset]
				_Cone.draw_3d(_cone, points, cone_color, cone_offset)
		_:
			_member.notify(what)


func _switch_cone() -> void:
	var draws := draw_cone or Engine.is_editor_hint()
	set_process_internal(draws)
	if draws and _cone == null:
		_cone = _Cone.make_3d()
		add_child(_cone, false, INTERNAL_MODE_BACK)
	if _cone != null:
		_cone.visible = draws
