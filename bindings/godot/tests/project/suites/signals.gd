extends "guard_and_player.gd"
# What an observer knows, and when it says so.


class Mover:
	extends Node

	var moved: Node2D

	func _physics_process(_delta: float) -> void:
		moved.position.x += 1


func test_from_first_sight_to_forgetting() -> void:
	world.memory_seconds = 3
	await check_events(1, "target_gained Player")
	check(eyes.can_see(player) and eyes.why_not_seen(player) == "", "it sees the player")
	await check_events(30, "")
	check(absf(eyes.get_awareness(player) - 0.5) < 0.05, "half aware after half a second")
	await check_events(40, "alerted Player")
	player.position = BEHIND
	await check_events(60, "target_lost Player")
	check(eyes.is_alert(player) and not eyes.can_see(player), "it is still alert")
	check_equal(eyes.get_last_known_position(player), AHEAD, "the last known position")
	check(absf(eyes.get_seconds_since_known(player) - 1) < 0.02, "that was a second ago")
	check_equal(eyes.get_known_targets(), [player], "whom it knows of")
	check_equal(eyes.why_not_seen(player), "the target is outside the field of view", "the reason")
	await check_events(70, "calmed Player")
	await check_events(60, "target_forgotten Player")
	check(not eyes.knows_of(player), "it has forgotten")
	check_equal(eyes.get_last_known_position(player), Vector2.INF, "an unknown position")


func test_each_property_counts_in_the_next_tick() -> void:
	await check_events(1, "target_gained Player")
	for change: Array in [
		[eyes, "enabled", false, "switched off"],
		[eyes, "sight_range", 5.0, "too far"],
		[eyes, "fov_degrees", 0.0, "field of view"],
		[eyes, "sight_mask", 2, "no layer"],
		[player, "sight_layer", 4, "no layer"],
		[player, "enabled", false, "no layer"],
		[guard, "process_mode", PROCESS_MODE_DISABLED, "switched off"],
		[guard, "rotation", PI, "field of view"],
	]:
		var object: Object = change[0]
		var before: Variant = object.get(change[1])
		object.set(change[1], change[2])
		await check_events(1, "target_lost Player")
		check(eyes.why_not_seen(player).contains(change[3]), "the reason for %s" % change[1])
		object.set(change[1], before)
		await check_events(1, "target_gained Player")


func test_near_radius_radius_and_visibility() -> void:
	player.position = BEHIND
	await check_events(1, "")
	eyes.near_radius = 30
	player.radius = 25
	player.visibility = 0
	await check_events(99, "target_gained Player")
	check_equal(eyes.get_awareness(player), 0.0, "awareness of an invisible target")


func test_a_short_gap_is_no_loss() -> void:
	world.lose_after_seconds = 0.5
	await check_events(1, "target_gained Player")
	player.position = BEHIND
	await check_events(12, "")
	player.position = AHEAD
	await check_events(2, "")


func test_noises() -> void:
	player.position = BEHIND
	var heard: Array[Vector2] = []
	eyes.heard.connect(func(_source: SightTarget2D, at: Vector2) -> void: heard.append(at))
	world.make_noise(player, Vector2(0, 200), 100)
	world.make_noise(guard.get_node("Self") as SightTarget2D, Vector2.ZERO, 100)
	world.make_noise(player, Vector2(0, 90), 100, 1.0)
	check_equal(heard, [Vector2(0, 90)], "what it heard")
	await check_events(1, "alerted Player")
	check_equal(
		eyes.get_last_known_position(player), Vector2(0, 90), "where it believes the player is"
	)
	eyes.forget(player)
	await check_events(1, "calmed Player, target_forgotten Player")
	await check_error("amount", eyes.hear.bind(player, Vector2.ZERO, -1))
	await check_error("not a target in this", eyes.hear.bind(null, Vector2.ZERO))


func test_an_agent_never_sees_itself() -> void:
	var body: Node2D = add_named("Body", CharacterBody2D.new(), guard)
	var others: SightObserver2D = add_named("Others", SightObserver2D.new(), body)
	var head: SightTarget2D = add_named(
		"Head", SightTarget2D.new(), add_named("Neck", Node2D.new(), body)
	)
	var chest: SightTarget2D = add_named("Chest", SightTarget2D.new(), body)
	await check_events(1, "target_gained Player, target_gained Head")
	check(eyes.can_see(chest) and not others.can_see(chest), "two points are one agent")
	check_equal(others.get_seen_targets().size(), 2, "the count that a body within the guard sees")
	check(others.why_not_seen(head).contains("itself"), "the reason")
	# The rows of the last targets move, and each observer must still know its own.
	guard.get_node("Self").free()
	head.free()
	await check_events(1, "")
	check_equal(others.get_seen_targets(), [player], "whom the body sees")
	check_equal(eyes.get_seen_targets(), [player, chest], "whom the guard sees")


func test_a_bad_property_blinds_only_its_node() -> void:
	var broken: SightObserver2D = place(SightObserver2D.new(), null, level)
	broken.fov_degrees = NAN
	await check_error("cone", ticks.bind(2))
	check(eyes.can_see(player) and not broken.can_see(player), "the other still sees")


func test_the_level_is_no_agent_when_the_world_is_an_autoload() -> void:
	var tests := get_tree().current_scene
	world.reparent(self)
	remove_child(level)
	guard.get_node("Self").free()
	level.remove_child(player)
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	level.add_child(player)
	await check_events(1, "target_gained Player")
	get_tree().current_scene = tests
	level.free()


func test_it_looks_after_the_other_nodes_have_moved() -> void:
	var mover := Mover.new()
	mover.moved = player
	place(mover)
	await check_events(3, "target_gained Player")
	check_equal(eyes.get_last_known_position(player), player.position, "where it sees the player")


func test_a_viewport_is_a_world_apart() -> void:
	var view := place(SubViewport.new())
	place(SightWorld2D.new(), null, view)
	var other: SightObserver2D = place(SightObserver2D.new(), null, view)
	var target: SightTarget2D = place(SightTarget2D.new(), AHEAD, view)
	await check_events(1, "target_gained Player")
	check_equal(other.get_seen_targets(), [target], "whom it sees")
