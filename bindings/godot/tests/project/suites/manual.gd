extends "guard_and_player.gd"
# The samples of docs/godot.md.


func test_the_first_guard() -> void:
	var first_guard: Node2D = preload("../manual/guard.gd").new()
	var its_eyes := add_named("Eyes", SightObserver2D.new(), first_guard)
	place(first_guard, null, level)
	check_equal(its_eyes.get_signal_connection_list(&"alerted").size(), 1, "who hears of an alert")
	record(its_eyes)
	guard.free()
	await check_events(90, "target_gained Player, alerted Player")


func test_a_crowd_with_no_nodes() -> void:
	var positions := PackedVector2Array([Vector2.ZERO, AHEAD, BEHIND])
	var forwards := Vector2.RIGHT
	var sight := SightPerception.new()
	sight.sight_range = 300.0
	sight.walls = world.walls
	sight.update_crowd(positions, forwards)
	var seen_by_agent_0 := sight.get_targets(0)
	check_equal(seen_by_agent_0, PackedInt32Array([1]), "whom agent 0 sees")
