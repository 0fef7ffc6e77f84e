extends "../suite.gd"
# Plays the scenes that come with the add-on.

const EXAMPLES := "res://addons/sightlane/examples/"


func test_the_stealth_game() -> void:
	var game := place((load(EXAMPLES + "stealth_2d/stealth_2d.tscn") as PackedScene).instantiate())
	var player: Node2D = game.get_node("Player")
	var target: SightTarget2D = player.get_node("Target")
	var guard: Node2D = game.get_node("Guard1")
	var eyes: SightObserver2D = guard.get_node("Eyes")
	var start := player.position
	await ticks(240)
	check(not eyes.knows_of(target) and player.position == start, "the start is safe")
	guard.set_physics_process(false)
	player.position = guard.position + guard.transform.x * 90
	await ticks(5)
	check(eyes.can_see(target), "the guard sees the player ahead")
	player.call(&"throw_smoke")
	await ticks(40)
	check_equal(eyes.why_not_seen(target), "smoke hides the target", "the reason")
	guard.set_physics_process(true)
	eyes.hear(target, player.position, 1.0)
	await ticks(120)
	check_equal(player.position, start, "where a caught player is")


func test_the_yard() -> void:
	var yard := place((load(EXAMPLES + "yard_3d/yard_3d.tscn") as PackedScene).instantiate())
	var eyes: SightObserver3D = yard.get_node("Guard/Eyes")
	var target: SightTarget3D = yard.get_node("Walker/Target")
	var reasons := {}
	for i in 300:
		await ticks(5)
		reasons[eyes.why_not_seen(target)] = true
	for reason: String in ["", "smoke hides the target", "something blocks the line of sight"]:
		check(reasons.has(reason), "'%s' is among %s" % [reason, reasons.keys()])
