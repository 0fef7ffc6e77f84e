@tool
extends "scene_walls.gd"
# Reads bodies, grid maps, CSG and blockers in 3D.

const Faces := preload("faces.gd")


func _init() -> void:
	walls = SightWalls3D.new()


func _is_source(node: Node) -> bool:
	return (
		node is PhysicsBody3D
		or node is SightBlocker3D
		or node is CSGShape3D
		or node is GridMap
		or node is SoftBody3D
	)


func _switch_of(node: Node) -> Switch:
	if node is CollisionShape3D:
		return Switch.SHAPE
	return Switch.POLYGON if node is CollisionPolygon3D else Switch.NONE


func _is_skewed(node: Node) -> bool:
	var basis := (node as Node3D).global_basis
	var x := basis.x.normalized()
	var y := basis.y.normalized()
	var z := basis.z.normalized()
	return absf(x.dot(y)) + absf(y.dot(z)) + absf(z.dot(x)) > 0.001


func _signature_of(source: Node) -> Array:
	if source is PhysicsBody3D:
		return _body_signature(source)
	if source is SightBlocker3D:
		return _stamp((source as SightBlocker3D).shape) + _stamp((source as SightBlocker3D).mesh)
	if source is CSGShape3D:
		return _stamp(_colliding_mesh_of(source as CSGShape3D))
	var map := source as GridMap
	return _stamp(map.mesh_library) + [map.collision_layer, map.cell_size] if map else []


func _cells_of(map: Node) -> PackedByteArray:
	var cells: PackedInt32Array = map.get(&"data").cells
	return cells.to_byte_array()


func _read(source: Node) -> void:
	var blocker := source as SightBlocker3D
	if source is PhysicsBody3D:
		_read_body(source)
	elif source is CSGShape3D:
		var csg := source as CSGShape3D
		_add_mesh(csg, _colliding_mesh_of(csg))
		if csg.use_collision and csg.is_root_shape() and csg.get_meshes().is_empty():
			_unbuilt[csg.get_instance_id()] = true
	elif source is GridMap:
		if (source as GridMap).collision_layer & mask != 0:
			_watch_cells(source)
			_add_instance(source, source, null, Faces.of_grid_map.bind(source))
	elif blocker == null:
		_warn(source, "is a soft body, which does not block sight")
	elif blocker.enabled:
		_add_mesh(blocker, blocker.mesh)
		if blocker.shape != null:
			_add_shape(blocker, blocker, blocker.shape, blocker.sight_depth)


func _colliding_mesh_of(csg: CSGShape3D) -> Mesh:
	if not csg.is_root_shape() or not csg.use_collision or csg.collision_layer & mask == 0:
		return null
	var placed := csg.get_meshes()
	return null if placed.is_empty() else placed[1]


func _add_mesh(source: Node, mesh: Mesh) -> void:
	if mesh != null:
		_add_instance(source, source, mesh, mesh.get_faces)


func _add_shape(source: Node, node: Node, shape: Resource, sight_depth: float) -> void:
	if shape is SphereShape3D:
		_add_solid(
			source, node, Form.ROUND, Vector3.ONE * (shape as SphereShape3D).radius, sight_depth
		)
	elif shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		_add_solid(
			source, node, Form.CAPSULE, Vector3(capsule.radius, capsule.height, 0), sight_depth
		)
	elif shape is BoxShape3D:
		_add_solid(source, node, Form.BOX, (shape as BoxShape3D).size, sight_depth)
	elif not (shape is HeightMapShape3D and _add_terrain(source, node, shape as HeightMapShape3D)):
		if sight_depth > 0.0:
			_warn(source, "is solid, since only a sphere, a capsule or a box can be smoke")
		_add_instance(source, node, shape, Faces.of_shape.bind(shape))


## False for one that must be triangles: it is turned, has holes, moves, or finds no free slot.
func _add_terrain(source: Node, node: Node, map: HeightMapShape3D) -> bool:
	var to_world := (node as Node3D).global_transform
	var cell_size := to_world.basis.x.x
	var rise := to_world.basis.y.y
	var upright := Basis.from_scale(Vector3(cell_size, rise, cell_size))
	if source.get_class() != "StaticBody3D" or not _grids.has(0):
		return false
	if to_world.basis != upright or cell_size <= 0.0 or rise <= 0.0:
		return false
	var heights := map.map_data
	for i in heights.size():
		heights[i] = heights[i] * rise + to_world.origin.y
		if not absf(heights[i]) < Faces.HOLE:
			return false
	var slot := _take_grid(source)
	if (source as StaticBody3D).collision_layer & mask != 0 and not node.get(&"disabled"):
		var size := Vector2i(map.map_width, map.map_depth)
		var centre := Vector2(to_world.origin.x, to_world.origin.z)
		var origin := centre - (Vector2(size) - Vector2.ONE) * cell_size / 2
		walls._core._set_terrain(3, slot, source, size.x, size.y, cell_size, origin, heights)
	return true
