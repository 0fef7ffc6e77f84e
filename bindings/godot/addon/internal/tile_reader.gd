@tool
extends RefCounted
# The colliding tiles of a TileMapLayer. Those that are solid all over go on a grid, if the layer's
# tiles are upright squares. The polygons of the others become segments in the layer's own space.

const MOST_SIDE := 20000
const MOST_CELLS := 1 << 26

var area: Rect2i
var cell_size: float
var origin: Vector2
var solid := PackedByteArray()  ## Empty if no tile is on the grid.
var ends := PackedVector2Array()

var _tile_set: TileSet
var _mask: int
var _edges: Dictionary[TileData, PackedVector2Array] = {}
var _whole: Dictionary[TileData, bool] = {}


func _init(layer: TileMapLayer, mask: int, may_use_grid: bool) -> void:
	_tile_set = layer.tile_set
	_mask = mask
	area = layer.get_used_rect()
	var to_world := layer.global_transform.scaled_local(Vector2(_tile_set.tile_size))
	cell_size = to_world.x.x
	origin = to_world * Vector2(area.position)
	var on_grid := may_use_grid and _fits_a_grid(to_world)
	for cell in layer.get_used_cells():
		var data := layer.get_cell_tile_data(cell)
		if data == null:
			continue
		if not _edges.has(data):
			_study(data)
		if on_grid and _whole[data]:
			if solid.is_empty():
				solid.resize(area.get_area())
				solid.fill(0)
			solid[(cell.y - area.position.y) * area.size.x + cell.x - area.position.x] = 1
		elif not _edges[data].is_empty():
			ends.append_array(_placement_of(layer, cell) * _edges[data])


## Two points for each side of a closed polygon.
static func edges_of(polygon: PackedVector2Array) -> PackedVector2Array:
	var edges := PackedVector2Array()
	for i in polygon.size():
		edges.append(polygon[i - 1])
		edges.append(polygon[i])
	return edges


func _fits_a_grid(to_world: Transform2D) -> bool:
	return (
		_tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		and cell_size > 0.0
		and to_world.x == Vector2(cell_size, 0)
		and to_world.y == Vector2(0, cell_size)
		and maxi(area.size.x, area.size.y) <= MOST_SIDE
		and area.get_area() <= MOST_CELLS
	)


func _study(data: TileData) -> void:
	var edges := PackedVector2Array()
	_whole[data] = false
	for physics_layer in _tile_set.get_physics_layers_count():
		if _tile_set.get_physics_layer_collision_layer(physics_layer) & _mask == 0:
			continue
		for i in data.get_collision_polygons_count(physics_layer):
			var polygon := data.get_collision_polygon_points(physics_layer, i)
			edges.append_array(edges_of(polygon))
			if data.get_collision_polygons_count(physics_layer) == 1:
				_whole[data] = _is_whole_tile(polygon) and edges.size() == 8
	_edges[data] = edges


func _is_whole_tile(polygon: PackedVector2Array) -> bool:
	var half := Vector2(_tile_set.tile_size) / 2
	for corner: Vector2 in [half, -half, half * Vector2(1, -1), half * Vector2(-1, 1)]:
		if not polygon.has(corner):
			return false
	return polygon.size() == 4


func _placement_of(layer: TileMapLayer, cell: Vector2i) -> Transform2D:
	var turn := Transform2D.IDENTITY
	if layer.is_cell_transposed(cell):
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	var flip := Vector2(
		-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1
	)
	return turn.scaled(flip).translated(layer.map_to_local(cell))
