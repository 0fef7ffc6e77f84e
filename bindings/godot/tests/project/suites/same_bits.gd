extends "../suite.gd"
# The scene of twin.cpp, whose hash is the first argument after "--".

var _state := 1
var _hash := 0


func test_the_hash_is_that_of_cpp() -> void:
	var solid := PackedByteArray()
	for i in 50 * 50:
		solid.append(1 if _roll(12) == 0 else 0)
	var at := PackedVector2Array()
	var forward := PackedVector2Array()
	for i in 500:
		at.append(_point(0))
		forward.append(_point(-25))

	var walls := SightWalls2D.new()
	walls.set_tiles(solid, Vector2i(50, 50))
	var sight := SightPerception.new()
	sight.fov_degrees = 100
	sight.sight_range = 12
	sight.walls = walls
	sight.update_crowd(at, forward)
	var units := Sightlane.normalize_2d(forward).to_byte_array()
	var fraction: PackedFloat32Array = walls.cast_rays(at, Vector2(25, 25)).fraction
	var fraction_bits := fraction.to_byte_array()
	var fog := SightFog.new()
	fog.update(walls, at.slice(0, 20), 12, forward.slice(0, 20), 100)

	for i in at.size():
		for target in sight.get_targets(i):
			_add(target)
		_add(units.decode_u32(8 * i))
		_add(fraction_bits.decode_u32(4 * i))
	var pixels := fog.get_image().get_data()
	for tile in pixels.size():
		if pixels[tile] != 0:
			_add(tile)
	check_equal(str(_hash), OS.get_cmdline_user_args()[0], "the hash")


func _roll(sides: int) -> int:
	_state = (_state * 1664525 + 1013904223) & 0xffffffff
	return (_state >> 8) % sides


func _point(shift: float) -> Vector2:
	var x := _roll(6400) / 128.0 + shift
	return Vector2(x, _roll(6400) / 128.0 + shift)


func _add(word: int) -> void:
	_hash = (_hash * 31 + word) & 0xffffffff
