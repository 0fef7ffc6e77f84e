extends "../suite.gd"
# The calls on packed arrays.


func test_kernels_agree_with_godot() -> void:
	var flat := PackedVector2Array()
	var solid := PackedVector3Array()
	for i in 37:
		solid.append(Vector3(dice.randfn(), dice.randfn(), dice.randfn()) * 5)
		flat.append(Vector2(solid[i].x, solid[i].y))
	var dots := Sightlane.dot(solid, Vector3(1, 2, 3))
	var flat_dots := Sightlane.dot(flat, flat)
	var units := Sightlane.normalize_3d(solid)
	var flat_units := Sightlane.normalize_2d(flat)
	var moved := Sightlane.move_towards_3d(solid, Vector3.ONE, 4)
	var flat_moved := Sightlane.move_towards_2d(Vector2.ONE, flat, 4.0)
	var seen := Sightlane.in_cone(Vector3.ZERO, Vector3.UP * 3, solid, 120, 9, 2)
	for i in solid.size():
		var v := solid[i]
		check(absf(dots[i] - v.dot(Vector3(1, 2, 3))) < 1e-4, "dot in 3D")
		check(is_equal_approx(flat_dots[i], flat[i].length_squared()), "dot in 2D")
		check(units[i].is_equal_approx(v.normalized()), "normalize in 3D")
		check(flat_units[i].is_equal_approx(flat[i].normalized()), "normalize in 2D")
		check(moved[i].is_equal_approx(v.move_toward(Vector3.ONE, 4)), "move_towards in 3D")
		check(
			flat_moved[i].is_equal_approx(Vector2.ONE.move_toward(flat[i], 4)), "move_towards in 2D"
		)
		var in_cone := v.length() <= 9 and (v.length() <= 2 or v.angle_to(Vector3.UP) < PI / 3)
		check_equal(seen[i] == 1, in_cone, "in_cone")
	check(seen.has(0) and seen.has(1), "some are in the cone, and some are not")
	check(Sightlane.normalize_2d(PackedVector2Array()).is_empty(), "no vectors give none")


func test_rays_in_2d() -> void:
	var walls := SightWalls2D.new()
	walls.set_tiles(PackedByteArray([0, 1, 0, 0, 0, 0]), Vector2i(3, 2), 10.0, Vector2(100, 0))
	walls.set_segments(PackedVector2Array([Vector2(0, -5), Vector2(0, 25)]))
	var to := PackedVector2Array([Vector2(125, 5), Vector2(105, 15), Vector2(-95, 5)])
	check_equal(walls.line_of_sight(Vector2(105, 5), to), PackedByteArray([0, 1, 0]), "sight")
	check_equal(walls.clarity(Vector2(105, 5), to), PackedFloat32Array([0, 1, 0]), "clarity")
	var hits := walls.cast_rays(Vector2(105, 5), to)
	check_equal(hits.fraction, PackedFloat32Array([0.25, 1, 0.525]), "fraction")
	check_equal(
		hits.normal, PackedVector2Array([Vector2.LEFT, Vector2.ZERO, Vector2.RIGHT]), "normal"
	)
	check_equal(hits.position[0], Vector2(110, 5), "the hit")
	walls.set_tile(Vector2i(1, 0), false)
	check_equal(walls.line_of_sight(Vector2(105, 5), to[0])[0], 1, "sight past an opened tile")
	var outline := walls.get_outline(Vector2(5, 10), Vector2.LEFT, 90, 50)
	check(
		outline.size() == 3 and absf(outline[1].x) + absf(outline[2].x) < 0.01, "a cone on a wall"
	)


func test_rays_in_3d() -> void:
	var walls := SightWalls3D.new()
	walls.set_triangles(Transform3D(Basis(), Vector3(0, 5, -5)) * BoxMesh.new().get_faces())
	# High at (1, 0) and (0, 1), so that only Godot's split has a ridge across the cell.
	walls.set_terrain(PackedFloat32Array([0, 4, 4, 0]), Vector2i(2, 2), 10.0, Vector2(20, 20))
	var from := PackedVector3Array([Vector3(0, 5, 0), Vector3(21, 2, 21), Vector3(21, 5, 21)])
	var to := PackedVector3Array([Vector3(0, 5, -9), Vector3(29, 2, 29), Vector3(29, 5, 29)])
	check_equal(walls.line_of_sight(from, to), PackedByteArray([0, 0, 1]), "sight")
	check_equal(walls.cast_rays(from, to).normal[0], Vector3.BACK, "the normal")


func test_perception() -> void:
	var sight := SightPerception.new()
	var at := PackedVector3Array([Vector3.ZERO, Vector3(5, 0, 0), Vector3(9, 0, 0)])
	check(
		sight.update_crowd(at, Vector3.RIGHT) and sight.get_pair_count() == 3,
		"each sees those ahead"
	)
	sight.nearest = 1
	sight.sight_layer = PackedInt32Array([1, 2, 1])
	sight.update_crowd(at, Vector3.RIGHT)
	check_equal(sight.get_targets(0), PackedInt32Array([2]), "the nearest on layer 1")
	sight.sight_range = PackedFloat32Array([8, 8, 8])
	sight.update(at, Vector3.RIGHT, at)
	check_equal(sight.get_targets(1), PackedInt32Array([2]), "who 1 sees")
	sight.walls = SightWalls3D.new()
	sight.walls.set_tiles(PackedByteArray([1]), Vector2i.ONE, 2.0, Vector2(6, -1))
	sight.update_crowd(at, Vector3.RIGHT)
	check_equal(sight.get_pair_count(), 0, "the pairs past a wall")


func test_fog() -> void:
	var walls := SightWalls2D.new()
	walls.set_tiles(PackedByteArray([0, 0, 1, 0]), Vector2i(4, 1), 16.0, Vector2(-16, 0))
	var fog := SightFog.new()
	check(fog.get_image() == null and fog.update(walls, Vector2(-8, 8), 100), "an update")
	check_equal(fog.get_image().get_data(), PackedByteArray([255, 255, 255, 0]), "the image")
	check_equal(fog.get_rect(), Rect2(-16, 0, 64, 16), "its place")
	var units := PackedVector2Array([Vector2(8, 8), Vector2(40, 8)])
	check_equal(fog.visible_at(units), PackedByteArray([1, 0]), "the units")


func test_bad_arguments_name_their_cause() -> void:
	var two := PackedVector2Array([Vector2.ZERO, Vector2.ONE])
	var three := PackedVector2Array([Vector2.ZERO, Vector2.ONE, Vector2.UP])
	var walls := SightWalls2D.new()
	walls.set_segments(PackedVector2Array([Vector2(1, -1), Vector2(1, 1)]))
	var sight := SightPerception.new()
	sight.update_crowd(two, Vector2.ONE)
	var fog := SightFog.new()
	var mistakes: Dictionary[String, Callable] = {
		"b differs in length": Sightlane.dot.bind(two, three),
		"b is Vector3; give Vector2 or PackedVector2Array": Sightlane.dot.bind(two, Vector3.ONE),
		"a is Array": Sightlane.dot.bind([Vector2.ONE], two),
		"a is Nil": Sightlane.dot.bind(null, two),
		"max_step is String": Sightlane.move_towards_2d.bind(two, two, "far"),
		"not a valid cone": Sightlane.in_cone.bind(two, two, two, 400),
		"differ in size":
		Sightlane.in_cone.bind(two, two, two, PackedFloat32Array([9, 9]), PackedFloat32Array([9])),
		"solid": walls.set_tiles.bind(PackedByteArray([1]), Vector2i(2, 2)),
		"size.x is -1": walls.set_tiles.bind(PackedByteArray(), Vector2i(-1, 0)),
		"off the grid": walls.set_tile.bind(Vector2i.ONE, true),
		"odd size": walls.set_segments.bind(three),
		"NaN or an infinity": walls.set_segments.bind(
			PackedVector2Array([Vector2.INF, Vector2.ONE])
		),
		"from is Vector3": walls.cast_rays.bind(Vector3.ONE, two),
		"range": walls.get_outline.bind(Vector2.ZERO, Vector2.ONE, 90.0, INF),
		"observers.forward differs": sight.update_crowd.bind(two, three),
		"observer 2 was not": sight.get_targets.bind(2),
		"no tiles": fog.update.bind(walls, two, 5),
	}
	for words in mistakes:
		await check_error(words, mistakes[words])
	check_equal(walls.line_of_sight(Vector2.ZERO, Vector2(2, 0))[0], 0, "sight past the old wall")
	check_equal(sight.get_targets(0), PackedInt32Array([1]), "the last result")
