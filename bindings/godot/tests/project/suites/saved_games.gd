extends "guard_and_player.gd"
# Saving and loading what guards know.


func test_a_new_scene_goes_on_from_the_save() -> void:
	player.save_id = "hero"
	await check_events(70, "target_gained Player, alerted Player")
	player.position = BEHIND
	await check_events(30, "target_lost Player")
	var awareness := eyes.get_awareness(player)
	var saved := world.save_state()

	# Another order of arrival gives other ids, and the player has another path.
	level.free()
	build()
	player.free()
	add_named("Stranger", SightTarget2D.new(), level).set(&"position", BEHIND)
	player = add_named("Renamed", SightTarget2D.new(), level)
	player.position = BEHIND
	player.save_id = "hero"
	check(world.load_state(saved), "it loads")
	check_equal(eyes.get_awareness(player), awareness, "awareness")
	check_equal(eyes.get_last_known_position(player), AHEAD, "the last known position")
	check_equal(eyes.get_known_targets(), [player], "whom it knows of")
	await check_events(80, "")
	await check_events(20, "calmed Renamed")


func test_a_node_may_come_just_after_the_load() -> void:
	await check_events(70, "target_gained Player, alerted Player")
	var saved := world.save_state()
	player.free()
	world.load_state(saved)
	player = add_named("Player", SightTarget2D.new(), level)
	player.position = AHEAD
	await check_events(2, "")
	check(eyes.is_alert(player), "it is still alert")


func test_a_load_in_a_signal_ends_the_old_events() -> void:
	var saved := world.save_state()
	add_named("Second", SightTarget2D.new(), level)
	eyes.target_gained.connect(world.load_state.bind(saved).unbind(1), CONNECT_ONE_SHOT)
	await check_events(1, "target_gained Player")
	await check_events(1, "target_gained Player, target_gained Second")


func test_bad_bytes_change_nothing() -> void:
	await check_events(70, "target_gained Player, alerted Player")
	var saved := world.save_state()
	var flipped := saved.duplicate()
	flipped[60] ^= 1
	var solid: SightWorld3D = place(SightWorld3D.new())
	await check_error("not from save_state", world.load_state.bind(PackedByteArray()))
	await check_error("damaged or cut short", world.load_state.bind(flipped))
	await check_error("damaged or cut short", world.load_state.bind(saved.slice(0, -1)))
	await check_error("other dimension", world.load_state.bind(solid.save_state()))
	await check_events(1, "")
	check(eyes.is_alert(player), "it is still alert")


## A file of the first release must load in every later one.
func test_version_1_loads() -> void:
	var stored: Resource = preload("saved_version_1.tres")
	check(world.load_state(stored.get_meta(&"bytes")), "it loads")
	check(eyes.is_alert(player) and eyes.can_see(player), "the guard is alert")
	await check_events(2, "")


func test_a_load_while_the_old_level_waits_to_be_freed() -> void:
	player.save_id = "hero"
	await check_events(70, "target_gained Player, alerted Player")
	var saved := world.save_state()
	level.queue_free()
	build()
	player.save_id = "hero"
	check(world.load_state(saved) and eyes.is_alert(player), "it is alert at once")
	await check_events(3, "")
	check(eyes.is_alert(player), "it is still alert")
