@tool
extends RefCounted
# A world's observers and targets: their rows in the native tracker, their ids, and their signals.
#
# Nodes come and go at any time, so a change only marks a row as stale. The rows are written at the
# start of the next tick.

const Member := preload("member.gd")
const SceneWalls := preload("scene_walls.gd")

var core := SightlaneCore.new()
var dimension: int
var walls: SightWalls
var seconds := 0.0
var observers: Array[Member] = []
var targets: Array[Member] = []
var stale: Dictionary[Member, bool] = {}

var _world: SightWorld
var _scene: SceneWalls
var _issuer := get_instance_id()
var _next_id := 1
var _saved_ids := {}  # By key, for the nodes of a loaded game that have not come yet.
var _users: Dictionary[int, int] = {}  # How many members have each id.
var _departed := PackedInt64Array()
var _points: Dictionary[int, Array] = {}  # Each agent's targets, by the agent's instance.


func _init(world: SightWorld, scene: SceneWalls) -> void:
	_world = world
	_scene = scene
	walls = scene.walls
	dimension = walls._dimension


func add(member: Member) -> void:
	var rows := observers if member.is_observer else targets
	member.agents = self
	member.row = rows.size()
	rows.append(member)
	stale[member] = true
	var carrier := Member.carrier_of(member.node)
	member.carrier_id = carrier.get_instance_id() if carrier else 0
	_scene.count_rider(member.carrier_id, 1)

	var points: Array = []
	if not member.is_observer:
		member.agent_id = _agent_of(member.node, carrier).get_instance_id()
		points = _points.get_or_add(member.agent_id, [])
		_touch_observers_of(member)
	if points.is_empty():
		member.id = _free_id_for(member)
		core._name(dimension, member.id, member.node)
	else:
		member.id = first_point_of(member).id
	points.append(member)
	member.issuer = _issuer
	_users[member.id] = _users.get(member.id, 0) + 1


func remove(member: Member) -> void:
	var rows := observers if member.is_observer else targets
	var last: Member = rows.pop_back()
	if last != member:
		rows[member.row] = last
		last.row = member.row
		stale[last] = true
	stale.erase(member)
	member.agents = null
	_scene.count_rider(member.carrier_id, -1)
	_users[member.id] -= 1
	if _users[member.id] == 0:
		_users.erase(member.id)
		_departed.append(member.id)
	if member.is_observer:
		return
	_touch_observers_of(member)
	_touch_observers_of(last)
	_points[member.agent_id].erase(member)
	if _points[member.agent_id].is_empty():
		_points.erase(member.agent_id)
	else:
		core._name(dimension, member.id, first_point_of(member).node)


## Removes every member, and returns them.
func remove_all() -> Array[Member]:
	var all := observers + targets
	for member in all:
		remove(member)
	return all


func is_empty() -> bool:
	return _users.is_empty()


func first_point_of(target: Member) -> Member:
	return _points[target.agent_id][0]


## A target of the agent that an observer is part of, or null. A moving body is an agent of its own.
func own_target_of(observer: Member) -> Member:
	var above := observer.node
	while above != null:
		if _points.has(above.get_instance_id()):
			return _points[above.get_instance_id()][0]
		above = null if above.get_instance_id() == observer.carrier_id else above.get_parent()
	return null


func tick(delta: float) -> void:
	seconds += delta
	core._resize(dimension, observers.size(), targets.size())
	for member in stale:
		_write_row(member)
	stale.clear()
	# One that was only moved to another parent is back by now.
	var gone := PackedInt64Array()
	for id in _departed:
		if not _users.has(id):
			core._forget(dimension, 0, id)
			gone.append(id)
	_departed.clear()

	var events := PackedInt64Array()
	core._track(
		dimension,
		walls._core,
		seconds,
		_world.fill_per_second,
		_world.drain_per_second,
		_world.memory_seconds,
		_world.lose_after_seconds,
		events
	)
	if not events.is_empty() or not gone.is_empty():
		# Outside the world's own call, so that a handler may free the world too.
		_announce.call_deferred(self, _issuer, events, gone)


func save() -> PackedByteArray:
	var tracker := PackedByteArray()
	core._save(dimension, tracker)
	var ids := _saved_ids.duplicate()
	for member in observers + targets:
		ids[_key_of(member)] = member.id
	return preload("saved_game.gd").pack(seconds, _next_id, ids, tracker)


func restore(bytes: PackedByteArray) -> bool:
	var saved := preload("saved_game.gd").unpack(bytes)
	if saved.is_empty() or not core._load(dimension, saved.tracker):
		return false
	var members := remove_all()
	_issuer = RefCounted.new().get_instance_id()
	seconds = saved.seconds
	_next_id = saved.next_id
	_saved_ids = saved.ids
	_departed.clear()
	for member in members:
		add(member)
	return true


## It takes itself, to stay alive.
func _announce(
	_keep: RefCounted, issuer: int, events: PackedInt64Array, gone: PackedInt64Array
) -> void:
	if issuer == _issuer:
		core._announce(dimension, events)
	for id in gone:
		if issuer == _issuer and not _users.has(id):
			core._name(dimension, id, null)


func _write_row(member: Member) -> void:
	var node := member.node
	if not member.is_observer:
		core._set_target(
			dimension,
			member.row,
			node,
			member.id,
			node.get(&"sight_layer") if node.get(&"enabled") else 0,
			node.get(&"radius"),
			node.get(&"visibility")
		)
		return
	var own := own_target_of(member)
	core._set_observer(
		dimension,
		member.row,
		node,
		member.id,
		own.row if own else -1,
		node.get(&"enabled") and node.can_process(),
		node.get(&"sight_mask"),
		node.get(&"vertical_fov_degrees") if dimension == 3 else 180.0,
		node.get(&"fov_degrees"),
		node.get(&"sight_range"),
		node.get(&"near_radius")
	)


func _agent_of(target: Node, carrier: Node) -> Node:
	if carrier != null:
		return carrier
	var parent := target.get_parent()
	var is_placed := parent is Node2D or parent is Node3D
	var is_level := parent.is_ancestor_of(_world) or parent == target.get_tree().current_scene
	return parent if is_placed and not is_level else target


## Their rows name the row of their agent's target.
func _touch_observers_of(target: Member) -> void:
	var agent := instance_from_id(target.agent_id) as Node
	if agent == null:
		return
	for node: Node in [agent] + agent.find_children("*", "", true, false):
		if node.is_in_group(Member.GROUP):
			var member: Member = node.get(&"_member")
			if member.agents == self:
				stale[member] = true


func _free_id_for(member: Member) -> int:
	var id := member.id if member.issuer == _issuer else 0
	if id == 0 and not _saved_ids.is_empty():
		var key := _key_of(member)
		id = _saved_ids.get(key, 0)
		_saved_ids.erase(key)
	if id == 0 or _users.has(id):
		id = _next_id
		_next_id += 1
	return id


func _key_of(member: Member) -> String:
	var given: String = member.node.get(&"save_id")
	var key := given if given != "" else str(_world.get_path_to(member.node))
	return ("observer " if member.is_observer else "target ") + key
