@tool
class_name SightWorld
extends Node
## What [SightWorld2D] and [SightWorld3D] share. Add one of those to your level.
##
## In each physics tick, after the other nodes have moved, it finds what every observer sees in one
## batch. The observers' signals follow at the end of that tick.

const _Agents := preload("../internal/agents.gd")
const _Member := preload("../internal/member.gd")
const _SceneWalls := preload("../internal/scene_walls.gd")
const _GROUP := &"_sightlane_worlds"
const _RIVAL := "The scene has two such worlds, and only one has any observers. Remove the other."

## The physics layers whose bodies and tiles block sight. Put glass on another layer.
@export var wall_mask := 1:
	set(value):
		wall_mask = value
		if _scene != null:
			_scene.mask = value
			_scene.mark_all()

@export_group("Awareness")
## How fast awareness rises for a target that is close and dead ahead. It is slower for one that is
## far, to the side, dim or in smoke. At 1 the observer is alerted.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:/s") var fill_per_second := 1.0:
	set(value):
		fill_per_second = maxf(value, 0.0)
## How fast awareness falls for a target that is not seen. At 0 the observer is calmed.
@export_range(0.0, 10.0, 0.05, "or_greater", "suffix:/s") var drain_per_second := 0.5:
	set(value):
		drain_per_second = maxf(value, 0.0)
## How long an observer remembers a target that it no longer sees or hears.
@export_range(0.0, 60.0, 0.1, "or_greater", "suffix:s") var memory_seconds := 10.0:
	set(value):
		memory_seconds = maxf(value, 0.0)
## A target that is hidden for less than this, as behind a pillar, is not lost and gained again.
@export_range(0.0, 5.0, 0.05, "or_greater", "suffix:s") var lose_after_seconds := 0.0:
	set(value):
		lose_after_seconds = maxf(value, 0.0)

# Not in `_init`, which a script that extends this one would replace.
var _scene := _new_scene()
var _agents := _open()
var _printed: Dictionary[String, bool] = {}


## Reads all the walls again, now. Walls that move, appear, go, or are switched on and off count
## from the next tick without it. Godot does not signal some changes, so those can take longer: a
## new shape or polygon in a collision node, a change to CSG, a [GridMap]'s layer, and new cells in
## a map, which take a tick for each 1,024 cells.
func refresh_walls() -> void:
	_scene.mark_all()
	_scene.update(self)


## What the observers know, for a saved game. A node is saved under its [code]save_id[/code], or
## else under its path from this node.
func save_state() -> PackedByteArray:
	return _agents.save()


## Restores what [method save_state] gave, with no signals. Add the saved nodes in the same frame.
## For damaged bytes it prints an error, changes nothing, and returns [code]false[/code].
func load_state(bytes: PackedByteArray) -> bool:
	return _agents.restore(bytes)


## What in the scene could not be read as walls. The editor shows these on this node, and a running
## game prints them.
func get_wall_warnings() -> PackedStringArray:
	return PackedStringArray(_scene.warnings.values())


## The world that a node in the tree belongs to, or null. Of several it is the one in use. A level
## that waits to be freed is kept apart from the one that replaces it.
static func _around(node: Node) -> SightWorld:
	var found: SightWorld = null
	for world: SightWorld in node.get_tree().get_nodes_in_group(_GROUP):
		if world._holds(node) and _is_going(world) == _is_going(node):
			if found == null or not world._agents.is_empty():
				found = world
	return found


static func _is_going(node: Node) -> bool:
	return node != null and (node.is_queued_for_deletion() or _is_going(node.get_parent()))


func _new_scene() -> _SceneWalls:
	return null


func _open() -> _Agents:
	if _scene == null:
		return null
	_scene.walls._is_of_a_scene = true
	_scene.warnings_changed.connect(_show_warnings)
	process_physics_priority = 1000
	return _Agents.new(self, _scene)


func _holds(node: Node) -> bool:
	if not is_inside_tree() or not node.is_inside_tree():
		return false
	if _agents.dimension == 2:
		return (
			node is Node2D and node.get_viewport().find_world_2d() == get_viewport().find_world_2d()
		)
	return node is Node3D and node.get_viewport().find_world_3d() == get_viewport().find_world_3d()


func _notification(what: int) -> void:
	if _scene == null:
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_enter()
		NOTIFICATION_EXIT_TREE:
			_exit()
		NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
			_scene.update(self)
			if not Engine.is_editor_hint():
				_agents.tick(get_physics_process_delta_time())
				if _agents.is_empty() and _has_rival():
					_print_once(_RIVAL)


func _enter() -> void:
	add_to_group(_GROUP)
	set_physics_process_internal(true)
	get_tree().node_added.connect(_scene.notice)
	get_tree().node_removed.connect(_scene.notice)
	var top: Node = get_viewport() if Engine.is_editor_hint() else get_tree().root
	for node in top.find_children("*", "", true, false):
		_scene.notice(node)
	for node in get_tree().get_nodes_in_group(_Member.GROUP):
		var member: _Member = node.get(&"_member")
		member.find_world()


func _exit() -> void:
	remove_from_group(_GROUP)
	get_tree().node_added.disconnect(_scene.notice)
	get_tree().node_removed.disconnect(_scene.notice)
	_scene.mark_all()
	# Those that stay, such as a player who outlives the level, go to any other world.
	for member in _agents.remove_all():
		member.find_world()


func _make_noise(source: Node, at: Variant, reach: float, amount: float) -> void:
	var was_here := source != null and source.is_inside_tree()
	for observer: _Member in _agents.observers.duplicate():
		# A handler may have removed either.
		if was_here and not (is_instance_valid(source) and source.is_inside_tree()):
			return
		if observer.agents == null or not observer.node.get(&"enabled"):
			continue
		var distance: float = (observer.node.get(&"global_position") - at).length()
		if distance <= reach and observer.node.can_process():
			if not observer.hear(source, at, amount):
				return


func _show_warnings() -> void:
	update_configuration_warnings()
	for warning in get_wall_warnings():
		_print_once(warning)


func _print_once(warning: String) -> void:
	if not Engine.is_editor_hint() and not _printed.has(warning):
		_printed[warning] = true
		push_warning("Sightlane: " + warning)


func _get_configuration_warnings() -> PackedStringArray:
	if _scene == null:
		return PackedStringArray(["Use a SightWorld2D or a SightWorld3D in place of this node."])
	var warnings := get_wall_warnings()
	if _has_rival():
		warnings.append(_RIVAL)
	return warnings


func _has_rival() -> bool:
	if not is_inside_tree() or _is_going(self):
		return false
	return get_tree().get_nodes_in_group(_GROUP).any(_is_rival)


func _is_rival(other: SightWorld) -> bool:
	var is_alike := other._agents.dimension == _agents.dimension and not _is_going(other)
	return other != self and is_alike and other.get_viewport() == get_viewport()


func _validate_property(property: Dictionary) -> void:
	if property.name == "wall_mask":
		var is_flat := _agents == null or _agents.dimension == 2
		property.hint = (
			PROPERTY_HINT_LAYERS_2D_PHYSICS if is_flat else PROPERTY_HINT_LAYERS_3D_PHYSICS
		)
