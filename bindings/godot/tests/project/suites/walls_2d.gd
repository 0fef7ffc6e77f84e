extends "against_physics.gd"
# Walls from a 2D scene.

const FROM := Vector2(-100, 8)
const TO := Vector2(100, 8)


func test_tiles() -> void:
	var layer := _scatter(Levels.tile_layer())
	layer.transform = Transform2D(0, Vector2(2, 2), 0, Vector2(3.5, -7))
	await check_pairs("upright tiles", _anywhere)
	check(SightFog.new().update(world.get(&"walls"), Vector2.ZERO, 100), "they are on a grid")
	layer.rotation = 0.4
	await check_pairs("turned tiles", _anywhere)


func test_isometric_and_many_layers() -> void:
	var slanted := Levels.tile_layer(Vector2i(32, 16))
	slanted.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	_scatter(slanted, 10)
	for i in 5:
		_scatter(Levels.tile_layer(), 6).position = Vector2(i * 3, i)
	await check_pairs("six layers", _anywhere)


func test_every_shape() -> void:
	var corners := PackedVector2Array([Vector2(-30, -20), Vector2(30, -25), Vector2(0, 30)])
	var shapes: Array[Object] = [
		Levels.made("CircleShape2D", {radius = 25}),
		Levels.made("CapsuleShape2D", {radius = 10, height = 90}),
		Levels.made("RectangleShape2D", {size = Vector2(80, 15)}),
		Levels.made("SegmentShape2D", {a = Vector2(-40, 0), b = Vector2(40, 9)}),
		Levels.made("ConvexPolygonShape2D", {points = corners}),
		Levels.made("ConcavePolygonShape2D", {segments = corners.slice(1) + corners.slice(0, 2)}),
	]
	for shape: Shape2D in shapes + shapes:
		var body: Node2D = place(Levels.body_of(shape), _anywhere())
		body.rotation = dice.randf() * TAU
		body.scale = Vector2(1, 1 if dice.randf() < 0.5 else -1) * dice.randf_range(0.7, 1.5)
		body.get_child(0).set(&"position", Vector2(9, 4))
	var notch := corners + PackedVector2Array([Vector2(0, -10)])
	place(
		Levels.made("CollisionPolygon2D", {polygon = notch}) as Node,
		null,
		place(StaticBody2D.new())
	)
	place(Levels.body_of(Levels.made("WorldBoundaryShape2D", {distance = -170}) as Shape2D))
	await check_pairs("shapes", _anywhere)
	check(world.get_wall_warnings().is_empty(), "there is no warning")


func test_a_body_that_changes() -> void:
	var box := RectangleShape2D.new()
	var door: StaticBody2D = place(Levels.body_of(box))
	var placer: CollisionShape2D = door.get_child(0)
	var walls: SightWalls = world.get(&"walls")
	check_equal(
		walls.cast_rays(FROM, TO).collider_id[0], door.get_instance_id(), "what a cast hits at once"
	)
	for change: Array in [
		[placer, "disabled", true],
		[door, "collision_layer", 2],
		[world, "wall_mask", 4],
		[door, "position", Vector2(0, 99)],
		[box, "size", Vector2.ZERO],
		[placer, "shape", null],
		[placer, "shape", Levels.made("CircleShape2D", {radius = 1})],
	]:
		var object: Object = change[0]
		var before: Variant = object.get(change[1])
		object.set(change[1], change[2])
		await check_sight(FROM, TO, true, "%s changed" % change[1])
		object.set(change[1], before)
		await check_sight(FROM, TO, false, "%s as it was" % change[1])
	placer.free()
	await check_sight(FROM, TO, true, "no collision node")


func test_a_layer_that_changes() -> void:
	var layer: TileMapLayer = place(Levels.tile_layer())
	layer.set_cell(Vector2i(0, 9), 0, Levels.WHOLE)
	await check_sight(FROM, TO, true, "a tile elsewhere")
	layer.set_cell(Vector2i.ZERO, 0, Levels.WHOLE)
	await check_sight(FROM, TO, false, "a new tile")
	layer.position.y = 40
	await check_sight(FROM, TO, true, "the layer moved")
	layer.position.y = 0
	layer.collision_enabled = false
	await check_sight(FROM, TO, true, "its collision off")
	layer.collision_enabled = true
	await check_sight(FROM, TO, false, "its collision on")
	layer.free()
	await check_sight(FROM, TO, true, "no layer")


func test_blockers_and_smoke() -> void:
	var smoke: SightBlocker2D = place(SightBlocker2D.new(), Vector2(0, 8))
	smoke.shape = Levels.made("CircleShape2D", {radius = 10})
	await check_sight(FROM, TO, false, "a solid blocker")
	smoke.sight_depth = 80
	await ticks(1)
	var walls: SightWalls = world.get(&"walls")
	check(is_equal_approx(walls.clarity(FROM, TO)[0], 0.75), "20 of 80 units leave three quarters")
	smoke.scale = Vector2(5, 1)
	await check_sight(FROM, TO, false, "smoke that has spread")
	smoke.enabled = false
	await check_sight(FROM, TO, true, "it switched off")


func test_a_body_that_carries_an_agent_is_no_wall() -> void:
	var body := place(Levels.body_of(RectangleShape2D.new(), CharacterBody2D.new()))
	await check_sight(FROM, TO, false, "a character")
	var target := place(SightTarget2D.new(), null, body)
	await check_sight(FROM, TO, true, "an agent")
	target.free()
	await check_sight(FROM, TO, false, "a character again")


func test_what_cannot_be_read_is_named() -> void:
	var body: StaticBody2D = place(StaticBody2D.new())
	body.name = "Odd"
	body.shape_owner_add_shape(body.create_shape_owner(body), CircleShape2D.new())
	await check_error("Odd has a shape", ticks.bind(1))
	check_equal(world._get_configuration_warnings().size(), 1, "the editor's warnings")
	body.free()
	place(TileMap.new())
	await check_error("convert it to TileMapLayer", ticks.bind(1))
	check_equal(world.get_wall_warnings().size(), 1, "the warnings that still hold")
	place(Levels.body_of(RectangleShape2D.new())).set(&"skew", 0.5)
	await check_error("is skewed", ticks.bind(1))


func test_a_script_cannot_replace_the_scenes_tiles() -> void:
	var layer: TileMapLayer = place(Levels.tile_layer())
	layer.set_cell(Vector2i.ZERO, 0, Levels.WHOLE)
	var walls: SightWalls = world.get(&"walls")
	await check_error("follow its scene", walls.set_tiles.bind(PackedByteArray([0]), Vector2i.ONE))
	await check_error("follow its scene", walls.set_tile.bind(Vector2i.ZERO, false))
	await check_sight(FROM, TO, false, "the scene's tile")


func test_glass_tiles_beside_solid_ones() -> void:
	var layer: TileMapLayer = place(Levels.tile_layer())
	layer.set_cell(Vector2i.ZERO, 0, Levels.WHOLE)
	layer.tile_set.add_physics_layer()
	await check_sight(FROM, TO, false, "a solid tile")
	layer.tile_set.set_physics_layer_collision_layer(0, 2)
	await check_sight(FROM, TO, true, "glass", 2)


func _scatter(layer: TileMapLayer, count := 30) -> TileMapLayer:
	for i in count:
		var cell := Vector2i(dice.randi_range(-7, 6), dice.randi_range(-7, 6))
		var turn := dice.randi_range(0, 7) * TileSetAtlasSource.TRANSFORM_FLIP_H
		layer.set_cell(cell, 0, Vector2i(i % 3, 0), turn)
	return place(layer)


func _anywhere() -> Vector2:
	return Vector2(dice.randf_range(-200, 200), dice.randf_range(-200, 200))


func _is_clear(from: Variant, to: Variant) -> bool:
	var space := get_viewport().world_2d.direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters2D.create(from, to)).is_empty()


func _is_in_a_wall(at: Variant) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = at
	return not get_viewport().world_2d.direct_space_state.intersect_point(query).is_empty()
