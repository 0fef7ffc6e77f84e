@tool
extends "scene_walls.gd"
# Reads tile layers, bodies and blockers in 2D.

const TileReader := preload("tile_reader.gd")

## Half the length of the segment that stands for an endless boundary.
const BOUNDARY_REACH := 1e6


func _init() -> void:
	walls = SightWalls2D.new()


func _is_source(node: Node) -> bool:
	return (
		node is PhysicsBody2D or node is TileMapLayer or node is SightBlocker2D or node is TileMap
	)


func _switch_of(node: Node) -> Switch:
	if node is CollisionShape2D:
		return Switch.SHAPE
	return Switch.POLYGON if node is CollisionPolygon2D else Switch.NONE


func _is_skewed(node: Node) -> bool:
	return absf(sin((node as Node2D).global_skew)) > 0.001


func _signature_of(source: Node) -> Array:
	if source is PhysicsBody2D:
		return _body_signature(source)
	if source is SightBlocker2D:
		return _stamp((source as SightBlocker2D).shape)
	# Only a grid cannot follow its node.
	return [(source as Node2D).global_transform] if _grids.has(source.get_instance_id()) else []


func _cells_of(map: Node) -> PackedByteArray:
	return (map as TileMapLayer).tile_map_data


func _read(source: Node) -> void:
	var blocker := source as SightBlocker2D
	if source is PhysicsBody2D:
		_read_body(source)
	elif source is TileMapLayer:
		_read_layer(source as TileMapLayer)
	elif blocker == null:
		_warn(source, "is a TileMap, which does not block sight; convert it to TileMapLayer nodes")
	elif blocker.enabled and blocker.shape != null:
		_add_shape(blocker, blocker, blocker.shape, blocker.sight_depth)


func _read_layer(layer: TileMapLayer) -> void:
	if not layer.enabled or not layer.collision_enabled or layer.tile_set == null:
		return
	var collides := func(i: int) -> bool:
		return layer.tile_set.get_physics_layer_collision_layer(i) & mask != 0
	if not range(layer.tile_set.get_physics_layers_count()).any(collides):
		return
	_watch_cells(layer)
	if layer.has_method(&"_tile_data_runtime_update"):
		_warn(layer, "changes its tiles' data as it runs; sight follows the tile set alone")
	var tiles := TileReader.new(layer, mask, _grids.has(0))
	if not tiles.solid.is_empty():
		var size := tiles.area.size
		walls._core._set_tiles(
			2, _take_grid(layer), layer, size.x, size.y, tiles.cell_size, tiles.origin, tiles.solid
		)
	_add_instance(layer, layer, null, func() -> PackedVector2Array: return tiles.ends)


func _add_shape(source: Node, node: Node, shape: Resource, sight_depth: float) -> void:
	if shape is CircleShape2D:
		_add_solid(
			source, node, Form.ROUND, Vector3.ONE * (shape as CircleShape2D).radius, sight_depth
		)
	elif shape is CapsuleShape2D:
		var capsule := shape as CapsuleShape2D
		_add_solid(
			source, node, Form.CAPSULE, Vector3(capsule.radius, capsule.height, 0), sight_depth
		)
	elif shape is RectangleShape2D:
		var size := (shape as RectangleShape2D).size
		_add_solid(source, node, Form.BOX, Vector3(size.x, size.y, 0), sight_depth)
	elif shape is not SeparationRayShape2D:
		if sight_depth > 0.0:
			_warn(source, "is solid, since only a circle, a capsule or a rectangle can be smoke")
		_add_instance(source, node, shape, _ends_of.bind(shape))


func _ends_of(shape: Resource) -> PackedVector2Array:
	if shape is ConvexPolygonShape2D:
		return TileReader.edges_of((shape as ConvexPolygonShape2D).points)
	if shape is ConcavePolygonShape2D:
		return (shape as ConcavePolygonShape2D).segments
	if shape is SegmentShape2D:
		return PackedVector2Array([(shape as SegmentShape2D).a, (shape as SegmentShape2D).b])
	var boundary := shape as WorldBoundaryShape2D
	var middle := boundary.normal * boundary.distance
	var along := boundary.normal.orthogonal() * BOUNDARY_REACH
	return PackedVector2Array([middle - along, middle + along])
