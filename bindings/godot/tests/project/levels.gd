extends RefCounted
# Levels for the tests and the benchmark.

const TILE := 16
const WHOLE := Vector2i(0, 0)
const SLOPE := Vector2i(1, 0)
const FLOOR := Vector2i(2, 0)


static func tile_layer(tile_size := Vector2i(TILE, TILE)) -> TileMapLayer:
	var texture := PlaceholderTexture2D.new()
	texture.size = Vector2(tile_size) * Vector2(3, 1)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = texture
	atlas.texture_region_size = tile_size
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = tile_size
	layer.tile_set.add_physics_layer()
	layer.tile_set.add_source(atlas, 0)
	var half := Vector2(tile_size) / 2
	var corners := PackedVector2Array([-half, half * Vector2(1, -1), half, half * Vector2(-1, 1)])
	for tile: Vector2i in [WHOLE, SLOPE, FLOOR]:
		atlas.create_tile(tile)
		if tile != FLOOR:
			var data := atlas.get_tile_data(tile, 0)
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, corners.slice(tile.x))
	return layer


## A body with one shape, in the shape's dimension.
static func body_of(shape: Resource, body: Node = null) -> Node:
	var is_flat := shape is Shape2D
	var placer: Node = ClassDB.instantiate("CollisionShape2D" if is_flat else "CollisionShape3D")
	placer.set(&"shape", shape)
	if body == null:
		body = ClassDB.instantiate("StaticBody2D" if is_flat else "StaticBody3D")
	body.add_child(placer)
	return body


## A resource of this class, with these properties.
static func made(type: String, properties: Dictionary) -> Object:
	var object: Object = ClassDB.instantiate(type)
	for key: String in properties:
		object.set(key, properties[key])
	return object
