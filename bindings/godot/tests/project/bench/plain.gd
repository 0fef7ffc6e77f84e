extends RefCounted
# What a Godot user writes without the add-on, as quick as GDScript makes it.

var space: PhysicsDirectSpaceState2D
var sight_range: float
var min_cosine: float

var _ray := PhysicsRayQueryParameters2D.new()


## How many pairs of a crowd see each other, by a grid with cells as wide as the range.
func count_pairs(at: PackedVector2Array, forward: PackedVector2Array) -> int:
	var cells: Dictionary[Vector2i, PackedVector2Array] = {}
	for point in at:
		var cell := Vector2i(point / sight_range)
		if not cells.has(cell):
			cells[cell] = PackedVector2Array()
		cells[cell].append(point)
	var range_squared := sight_range * sight_range
	var pairs := 0
	for i in at.size():
		var eye := at[i]
		var ahead := forward[i]
		# Only the cells that the cone's own box touches.
		var left := ahead.rotated(-PI / 4) * sight_range
		var box := Rect2(eye, Vector2.ZERO).expand(eye + left).expand(eye - left.orthogonal())
		box = box.expand(eye + ahead * sight_range * sqrt(2.0))
		var first := Vector2i(box.position.max(eye - Vector2.ONE * sight_range) / sight_range)
		var last := Vector2i(box.end.min(eye + Vector2.ONE * sight_range) / sight_range)
		_ray.from = eye
		for y in range(first.y, last.y + 1):
			for x in range(first.x, last.x + 1):
				var cell := Vector2i(x, y)
				if not cells.has(cell):
					continue
				for other in cells[cell]:
					if eye.distance_squared_to(other) > range_squared:
						continue
					if ahead.dot(eye.direction_to(other)) > min_cosine:
						_ray.to = other
						pairs += int(space.intersect_ray(_ray).is_empty())
	return pairs


## How many guards see the player. It keeps no meter and no memory.
func count_seers(guards: Array[Node2D], player: Vector2) -> int:
	var range_squared := sight_range * sight_range
	var seers := 0
	_ray.to = player
	for guard in guards:
		var eye := guard.global_position
		if eye.distance_squared_to(player) > range_squared:
			continue
		if guard.global_transform.x.dot(eye.direction_to(player)) > min_cosine:
			_ray.from = eye
			seers += int(space.intersect_ray(_ray).is_empty())
	return seers
