@tool
extends RefCounted
# Keeps a SightWalls in step with a scene. A subclass for each dimension reads the nodes.
#
# A source is a node that walls are read from, such as a body. Each of its shapes becomes a part,
# which native code moves, and switches on and off, in every tick. A source is read again when Godot
# signals a change. Some changes have no signal, so a few sources in each tick also have their
# signature compared. A map of cells gives no signal for `set_cell` either, so its cells are hashed.

signal warnings_changed

## As in the native code.
enum Form { ROUND, CAPSULE, BOX, INSTANCE }
enum Switch { NONE, SHAPE, POLYGON }

const MOST_GRIDS := 3
const CHECKS_A_TICK := 8
## Of each map, on average. That takes some tens of microseconds.
const CELLS_A_TICK := 1024

var walls: SightWalls
var mask := 1
var warnings: Dictionary[int, String] = {}  ## By source.

var _signatures: Dictionary[int, Array] = {}  # By source.
var _dirty: Dictionary[int, bool] = {}
var _riders: Dictionary[int, int] = {}  # How many observers and targets each moving body carries.
var _grids := PackedInt64Array([0, 0, 0])  # The source in each slot of tiles or terrain.
var _unchecked := []
var _unbuilt: Dictionary[int, bool] = {}  # Those whose mesh Godot has yet to make.
# The hash of each one's cells, and the ticks between checks.
var _maps: Dictionary[int, Vector2i] = {}
var _ticks := 0
var _versions: Dictionary[int, int] = {}  # How often each resource has changed.
var _instances: Dictionary[int, SightWalls] = {}  # By resource, so that its users share them.


## Takes every node that enters or leaves the tree. A ragdoll's bones would hide their own agent.
func notice(node: Node) -> void:
	if _is_source(node) and node is not PhysicalBone2D and node is not PhysicalBone3D:
		_dirty[node.get_instance_id()] = true
	var parent := node.get_parent()
	if parent != null and _signatures.has(parent.get_instance_id()):
		if _switch_of(node) != Switch.NONE:
			_dirty[parent.get_instance_id()] = true


## A body that carries an agent is no wall, or its own outline could hide it.
func count_rider(body_id: int, change: int) -> void:
	if body_id == 0:
		return
	_riders[body_id] = _riders.get(body_id, 0) + change
	if _riders[body_id] == 0:
		_riders.erase(body_id)
	_dirty[body_id] = true


func mark_all() -> void:
	for id in _signatures:
		_dirty[id] = true


## So that a script can use walls that it has just added, as in its `_ready`.
func catch_up(world: SightWorld) -> void:
	if not _dirty.is_empty():
		update(world)


func update(world: SightWorld) -> void:
	_check_some()
	if not _dirty.is_empty():
		var before := warnings.duplicate()
		for id in _dirty:
			_read_again(id, world)
		_dirty.clear()
		_forget_freed_resources()
		if warnings != before:
			warnings_changed.emit()
	walls._core._move_parts(walls._dimension, mask)


func _check_some() -> void:
	for id in _grids:
		if id != 0:
			_check(id)
	for id in _unbuilt:
		_check(id)
	if _unchecked.is_empty():
		_unchecked = _signatures.keys()
	for i in mini(CHECKS_A_TICK, _unchecked.size()):
		var id: int = _unchecked.pop_back()
		if not _grids.has(id):
			_check(id)
	_ticks += 1
	for id in _maps:
		if _ticks % _maps[id].y == 0 and not _dirty.has(id):
			if _stamp_of_cells(instance_from_id(id) as Node) != _maps[id]:
				_dirty[id] = true


func _check(id: int) -> void:
	if _signatures.has(id) and not _dirty.has(id):
		if _signature_of(instance_from_id(id) as Node) != _signatures[id]:
			_dirty[id] = true


func _watch_cells(map: Node) -> void:
	_maps[map.get_instance_id()] = _stamp_of_cells(map)


func _stamp_of_cells(map: Node) -> Vector2i:
	var cells := _cells_of(map)
	return Vector2i(hash(cells), 1 + floori(cells.size() / (12.0 * CELLS_A_TICK)))


func _read_again(id: int, world: SightWorld) -> void:
	if _signatures.erase(id):
		walls._core._remove_source(walls._dimension, id)
	warnings.erase(id)
	_maps.erase(id)
	_unbuilt.erase(id)
	while _grids.has(id):
		_grids[_grids.find(id)] = 0
	var node := instance_from_id(id) as Node
	if node == null or _riders.has(id) or not world._holds(node):
		return
	if node.has_signal(&"changed") and not node.is_connected(&"changed", _mark):
		node.connect(&"changed", _mark.bind(id))
	_read(node)
	_signatures[id] = _signature_of(node)


func _mark(id: int) -> void:
	_dirty[id] = true


## The shapes of a body, each as the node that places it and its resource.
func _shapes_of(body: Node) -> Array[Array]:
	var shapes: Array[Array] = []
	for shape_owner: int in body.call(&"get_shape_owners"):
		var node: Object = body.call(&"shape_owner_get_owner", shape_owner)
		for i: int in body.call(&"shape_owner_get_shape_count", shape_owner):
			shapes.append([node, body.call(&"shape_owner_get_shape", shape_owner, i)])
	return shapes


func _read_body(body: Node) -> void:
	for pair in _shapes_of(body):
		var placer: Object = pair[0]
		var shape: Resource = pair[1]
		if placer is Node and _switch_of(placer as Node) != Switch.NONE:
			if (placer as Node).is_inside_tree():
				_add_shape(body, placer as Node, shape, 0.0)
		else:
			_warn(
				body,
				"has a shape that was added without a collision node, and does not block sight"
			)


func _body_signature(body: Node) -> Array:
	var signature: Array = [body.get(&"collision_layer")]
	for pair in _shapes_of(body):
		var shape: Resource = pair[1]
		signature.append_array(_stamp(shape))
		if _grids.has(body.get_instance_id()) and pair[0] is Node:
			var node: Node = pair[0]
			signature.append_array([node.get(&"global_transform"), node.get(&"disabled")])
	return signature


func _add_solid(source: Node, node: Node, form: Form, size: Vector3, sight_depth: float) -> void:
	_add_part(source, node, null, form, size, sight_depth)


## [param corners] gives the ends of segments or the corners of triangles. It is called once for
## each [param shared] resource.
func _add_instance(source: Node, node: Node, shared: Resource, corners: Callable) -> void:
	var key := shared.get_instance_id() if shared else 0
	var instance: SightWalls = _instances.get(key)
	if instance == null:
		instance = SightWalls.new()
		if not instance._core._set_fixed(walls._dimension, corners.call()):
			_warn(source, "has a shape with bad points, which does not block sight")
			return
		if shared != null:
			_instances[key] = instance
	_add_part(source, node, instance._core, Form.INSTANCE, Vector3.ONE, 0.0)


func _add_part(
	source: Node, node: Node, instance: SightlaneCore, form: Form, size: Vector3, sight_depth: float
) -> void:
	if _is_skewed(node):
		_warn(source, "is skewed, and blocks sight as if it were not")
	walls._core._add_part(
		walls._dimension, source, node, _switch_of(node), instance, form, size, sight_depth
	)


## The slot of tiles or terrain that a source now has, or -1 if all are taken.
func _take_grid(source: Node) -> int:
	var slot := _grids.find(0)
	if slot >= 0:
		_grids[slot] = source.get_instance_id()
	return slot


func _warn(source: Node, problem: String) -> void:
	var layer: Variant = source.get(&"collision_layer")
	if layer == null or layer & mask != 0:
		warnings[source.get_instance_id()] = "%s %s." % [source.name, problem]


func _version_of(resource: Resource) -> int:
	if resource == null:
		return 0
	var id := resource.get_instance_id()
	if not _versions.has(id):
		_versions[id] = 0
		resource.changed.connect(_on_resource_changed.bind(id))
	return _versions[id]


func _on_resource_changed(id: int) -> void:
	_versions[id] += 1
	_instances.erase(id)
	for source in _signatures:
		if _signatures[source].has(id):
			_dirty[source] = true


func _forget_freed_resources() -> void:
	if _versions.size() <= 2 * _signatures.size() and _instances.size() <= _signatures.size():
		return
	for id: int in _versions.keys() + _instances.keys():
		if not is_instance_id_valid(id):
			_versions.erase(id)
			_instances.erase(id)


## For a resource in a signature.
func _stamp(resource: Resource) -> Array:
	return [resource.get_instance_id() if resource else 0, _version_of(resource)]


# The subclasses define these.


func _is_source(_node: Node) -> bool:
	return false


func _read(_source: Node) -> void:
	pass


## It differs after any change that [method _read] must see. It holds the ids of its resources.
func _signature_of(_source: Node) -> Array:
	return []


## Twelve bytes for each cell.
func _cells_of(_map: Node) -> PackedByteArray:
	return PackedByteArray()


func _add_shape(_source: Node, _node: Node, _shape: Resource, _sight_depth: float) -> void:
	pass


func _switch_of(_node: Node) -> Switch:
	return Switch.NONE


func _is_skewed(_node: Node) -> bool:
	return false
