extends "guard_and_player.gd"
# Nodes that come, go, pause and move at any time.


@warning_ignore("missing_tool")
class OwnWorld:
	extends SightWorld2D

	func _init() -> void:
		memory_seconds = 1


func test_a_freed_or_removed_target_is_lost() -> void:
	await check_events(70, "target_gained Player, alerted Player")
	level.remove_child(player)
	await check_events(1, "target_lost Player, calmed Player, target_forgotten Player")
	check(not eyes.can_see(player) and eyes.why_not_seen(player) != "", "it is in no world")
	level.add_child(player)
	await check_events(1, "target_gained Player")
	player.free()
	await check_events(1, "target_lost null, target_forgotten null")


func test_a_new_parent_changes_nothing() -> void:
	await check_events(30, "target_gained Player")
	var awareness := eyes.get_awareness(player)
	player.reparent(place(Node2D.new(), null, level))
	guard.reparent(place(Node2D.new(), null, level))
	level.reparent(place(Node2D.new()))
	await check_events(1, "")
	check(eyes.get_awareness(player) > awareness, "awareness goes on")


func test_a_paused_game_stands_still() -> void:
	await check_events(10, "target_gained Player")
	var awareness := eyes.get_awareness(player)
	get_tree().paused = true
	await check_events(99, "")
	check_equal(eyes.get_awareness(player), awareness, "awareness")
	get_tree().paused = false
	await check_events(1, "")
	check(eyes.can_see(player), "it still sees")


func test_a_handler_may_free_the_world() -> void:
	var second: SightObserver2D = place(SightObserver2D.new(), null, level)
	eyes.target_gained.connect(func(_target: SightTarget2D) -> void: _free_others(second))
	await check_events(2, "target_gained Player")
	check(not is_instance_valid(world) and eyes.get_seen_targets().is_empty(), "no world is left")
	world = place(SightWorld2D.new())
	player = add_named("Next", SightTarget2D.new(), level)
	eyes.target_gained.disconnect(eyes.target_gained.get_connections()[1].callable)
	await check_events(1, "target_gained Next")


## Every handler adds, frees, moves or pauses some agent. Each gain must still be lost once.
func test_chaos_inside_signals() -> void:
	var balance: Dictionary[int, int] = {}
	var crowd: Node2D = place(Node2D.new(), Vector2(5000, 0), level)
	var signalled := 0
	for tick in 200:
		while crowd.get_child_count() < 12:
			_spawn(crowd, balance)
		for agent: Node2D in crowd.get_children():
			agent.rotation += 0.3
		await ticks(1)
	for agent in crowd.get_children():
		agent.get_child(0).set(&"enabled", false)
	crowd.set_meta(&"calm", true)
	await ticks(2)
	for agent in crowd.get_children():
		check_equal(balance.get(agent.get_child(0).get_instance_id(), 0), 0, "gains less losses")
	for count: int in balance.values():
		signalled += 1
		check(count >= 0, "no loss comes before its gain")
	check(signalled > 50, "many agents came and went: %d" % signalled)


func test_nodes_with_no_world_say_so() -> void:
	world.free()
	await check_error("has a SightWorld2D", _add_lone_observer)


func test_a_script_may_extend_the_world() -> void:
	world.free()
	world = place(OwnWorld.new())
	await check_events(1, "target_gained Player")


func test_a_second_world_stays_empty_and_says_so() -> void:
	move_child(place(SightWorld2D.new()), 0)
	add_named("Late", SightTarget2D.new(), level)
	await check_error("two such worlds", ticks.bind(2))
	check_equal(eyes.get_seen_targets().size(), 2, "the count that it sees")


func test_a_handler_may_free_the_source_of_a_noise() -> void:
	place(SightObserver2D.new(), null, level)
	eyes.heard.connect(func(source: SightTarget2D, _at: Vector2) -> void: source.free())
	world.make_noise(player, AHEAD, 100)
	check(not is_instance_valid(player), "it was heard")


func test_a_node_that_waits_to_be_freed_may_be_moved() -> void:
	SightWorld._Member._has_warned = false
	guard.queue_free()
	guard.reparent(self)
	await check_events(1, "")


func _add_lone_observer() -> void:
	place(SightObserver2D.new())
	await ticks(1)


func _free_others(observer: Node) -> void:
	observer.free()
	world.free()
	player.free()


func _spawn(crowd: Node2D, balance: Dictionary[int, int]) -> void:
	var agent := Node2D.new()
	var own: SightObserver2D = place(SightObserver2D.new(), null, agent)
	place(SightTarget2D.new(), null, agent)
	own.target_gained.connect(_meddle.bind(own, crowd, balance, 1))
	own.target_lost.connect(_meddle.bind(own, crowd, balance, -1))
	place(agent, Vector2(dice.randf(), dice.randf()) * 200, crowd)


func _meddle(
	target: SightTarget2D,
	own: SightObserver2D,
	crowd: Node2D,
	balance: Dictionary[int, int],
	change: int
) -> void:
	balance[own.get_instance_id()] = balance.get(own.get_instance_id(), 0) + change
	check(target == null or target.get_parent() != own.get_parent(), "no agent sees itself")
	own.why_not_seen(target)
	var other := crowd.get_child(dice.randi_range(0, crowd.get_child_count() - 1))
	match -1 if crowd.has_meta(&"calm") else dice.randi_range(0, 40):
		0:
			own.get_parent().queue_free()
		1:
			if other != own.get_parent():
				other.free()
		2:
			_spawn(crowd, balance)
		3:
			crowd.remove_child(other)
			crowd.add_child(other)
		4:
			other.process_mode = (
				PROCESS_MODE_DISABLED if other.can_process() else PROCESS_MODE_INHERIT
			)
