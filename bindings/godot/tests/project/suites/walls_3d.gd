extends "against_physics.gd"
# Walls from a 3D scene.

var _ground: HeightMapShape3D


func test_every_shape() -> void:
	var rock := PackedVector3Array()
	for i in 30:
		rock.append(_anywhere() * 0.3)
	var ring: Mesh = Levels.made("TorusMesh", {inner_radius = 2, outer_radius = 3})
	var cube := BoxMesh.new().create_convex_shape().points
	var shapes: Array[Object] = [
		Levels.made("SphereShape3D", {radius = 2}),
		Levels.made("CapsuleShape3D", {radius = 1, height = 8}),
		Levels.made("BoxShape3D", {size = Vector3(6, 1, 4)}),
		Levels.made("CylinderShape3D", {radius = 2, height = 4}),
		Levels.made("ConvexPolygonShape3D", {points = rock}),
		Levels.made(
			"ConvexPolygonShape3D", {points = Transform3D().scaled(Vector3.ONE * 3) * cube}
		),
		ring.create_trimesh_shape(),
	]
	shapes[-1].set(&"backface_collision", true)
	for shape: Shape3D in shapes + shapes:
		var body: Node3D = place(Levels.body_of(shape), _anywhere())
		body.rotation = _anywhere()
		body.scale = Vector3.ONE * dice.randf_range(0.7, 1.3)
		body.get_child(0).set(&"position", Vector3(1, 0.5, 0))
	var corners := PackedVector2Array(
		[Vector2(-3, -2), Vector2(3, -2), Vector2(0, 3), Vector2(0, -1)]
	)
	var prism := Levels.made("CollisionPolygon3D", {polygon = corners, depth = 3}) as Node
	place(prism, null, place(StaticBody3D.new()))
	await check_pairs("shapes", _anywhere)
	check(world.get_wall_warnings().is_empty(), "there is no warning")


func test_height_maps() -> void:
	_ground = Levels.made("HeightMapShape3D", {map_width = 12, map_depth = 14})
	var heights := _ground.map_data
	for i in heights.size():
		heights[i] = dice.randf_range(-1, 1)
	_ground.map_data = heights
	var body: Node3D = place(Levels.body_of(_ground), Vector3(1, 2, -1))
	body.scale = Vector3.ONE * 3
	await check_pairs("upright ground", _on_the_ground)
	body.rotation.y = 0.5
	await check_pairs("turned ground", _on_the_ground)


func test_grid_maps_and_csg() -> void:
	var map := GridMap.new()
	map.mesh_library = MeshLibrary.new()
	map.mesh_library.create_item(0)
	var slab := Levels.made("BoxShape3D", {size = Vector3(4, 4, 1)})
	map.mesh_library.set_item_shapes(0, [slab, Transform3D(Basis(), Vector3(0, 0, 0.5))])
	for i in 12:
		map.set_cell_item(Vector3i(_anywhere() / 2), 0, dice.randi_range(0, 23))
	place(map).set(&"rotation", Vector3(0, 0.3, 0))
	var block := Levels.made("CSGBox3D", {size = Vector3(8, 8, 1), use_collision = true}) as Node
	block.add_child(Levels.made("CSGSphere3D", {radius = 2, operation = 2}) as Node)
	place(block)
	await ticks(10)
	await check_pairs("cells and CSG", _anywhere)
	map.set_cell_item(Vector3i(0, 20, 0), 0)
	await check_sight(Vector3(1, 41, -9), Vector3(1, 41, 9), false, "a new cell")


func test_a_boundary_a_mesh_and_smoke() -> void:
	var from := Vector3(0, 5, 0)
	var to := Vector3(0, -5, 0)
	var boundary := place(Levels.body_of(WorldBoundaryShape3D.new()))
	await check_sight(from, to, false, "a boundary")
	boundary.free()
	var bush: SightBlocker3D = place(SightBlocker3D.new())
	bush.mesh = BoxMesh.new()
	await check_sight(from, to, false, "a mesh")
	bush.position.x = 3
	await check_sight(from, to, true, "the mesh moved")
	bush.mesh.set(&"size", Vector3(9, 1, 1))
	await check_sight(from, to, false, "the mesh grown", 2)
	bush.mesh = null
	bush.shape = Levels.made("BoxShape3D", {size = Vector3(9, 2, 1)})
	bush.sight_depth = 4
	await ticks(1)
	var walls: SightWalls = world.get(&"walls")
	check(absf(walls.clarity(from, to)[0] - 0.5) < 1e-4, "2 of 4 units leave a half")
	bush.shape = CylinderShape3D.new()
	await check_error("can be smoke", ticks.bind(1))


func test_observers_look_along_minus_z() -> void:
	var eyes: SightObserver3D = place(SightObserver3D.new())
	var target: SightTarget3D = place(SightTarget3D.new(), Vector3(3, 2, 1))
	eyes.look_at(target.position)
	eyes.draw_cone = true
	await ticks(2)
	check_equal(eyes.get_last_known_position(target), target.position, "where it sees the target")
	check(eyes.get_outline()[2].dot(target.position) > 0, "its outline lies ahead")
	eyes.vertical_fov_degrees = 20
	await ticks(1)
	check(eyes.why_not_seen(target).contains("above or below"), "the target is too high")


func test_a_ragdoll_neither_hides_nor_sees_itself() -> void:
	var body := place(CharacterBody3D.new(), Vector3(0, 0, -5))
	var chest: SightTarget3D = place(SightTarget3D.new(), null, body)
	var eyes: SightObserver3D = place(SightObserver3D.new())
	var bones := place(Node3D.new(), Vector3(0, 0, 1), body)
	place(Levels.body_of(CapsuleShape3D.new(), PhysicalBone3D.new()), null, bones)
	var head := place(PhysicalBone3D.new(), null, bones)
	var own: SightObserver3D = place(SightObserver3D.new(), null, head)
	await ticks(1)
	check(eyes.can_see(chest), "its arm does not hide it")
	check(own.why_not_seen(chest).contains("itself"), "its head is part of it")


func test_new_csg_does_not_wait_for_its_turn() -> void:
	for i in 100:
		place(StaticBody3D.new())
	await ticks(2)
	place(Levels.made("CSGBox3D", {use_collision = true}) as Node)
	world.refresh_walls()
	await check_sight(Vector3.LEFT, Vector3.RIGHT, false, "CSG that was read too early", 2)


func test_a_hole_in_a_height_map() -> void:
	var ground: HeightMapShape3D = Levels.made("HeightMapShape3D", {map_width = 5, map_depth = 5})
	var heights := ground.map_data
	heights[12] = NAN
	ground.map_data = heights
	place(Levels.body_of(ground))
	await check_sight(Vector3(0.1, 1, 0.2), Vector3(0.1, -1, 0.2), true, "the hole")
	await check_sight(Vector3(1.6, 1, 1.7), Vector3(1.6, -1, 1.7), false, "the ground")


func test_a_soft_body_is_named() -> void:
	place(SoftBody3D.new())
	await check_error("is a soft body", ticks.bind(1))


func _anywhere() -> Vector3:
	return Vector3(dice.randf_range(-9, 9), dice.randf_range(-9, 9), dice.randf_range(-9, 9))


func _on_the_ground() -> Vector3:
	var above := _anywhere() * Vector3(1, 0, 1) + Vector3.UP * 50
	var ray := PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 99)
	return (
		get_viewport().find_world_3d().direct_space_state.intersect_ray(ray).position
		+ Vector3.UP * 1.5
	)


func _is_flat() -> bool:
	return false


func _is_clear(from: Variant, to: Variant) -> bool:
	var space := get_viewport().find_world_3d().direct_space_state
	return space.intersect_ray(PhysicsRayQueryParameters3D.create(from, to)).is_empty()


func _is_in_a_wall(at: Variant) -> bool:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = at
	return not get_viewport().find_world_3d().direct_space_state.intersect_point(query).is_empty()
