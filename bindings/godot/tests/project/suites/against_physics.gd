extends "../suite.gd"
# Compares what nodes see with Godot's own rays, in either dimension.

const Levels := preload("../levels.gd")

## Rays that graze a wall may differ: Godot has margins, and tiles round to 1/256.
const GRAZING_SHARE := 0.003

var world: SightWorld


func _ready() -> void:
	world = place(SightWorld2D.new() as Node if _is_flat() else SightWorld3D.new())


## Places agents who see all round at the points that [param draw] gives, outside the walls.
func check_pairs(what: String, draw: Callable) -> void:
	await ticks(3)
	var agents: Array[Node] = []
	while agents.size() < 50:
		var at: Variant = draw.call()
		if not _is_in_a_wall(at):
			agents.append(_add_agent(at))
	await ticks(1)
	var counts := PackedInt32Array([0, 0, 0])  # Hidden, seen, and differing.
	for one in agents:
		var seen: Array = one.get_child(0).call(&"get_seen_targets")
		for other in agents:
			var clear := one != other and _is_clear(one.get(&"position"), other.get(&"position"))
			counts[int(clear)] += 1
			counts[2] += int(clear != seen.has(other.get_child(1)))
	check(
		counts[0] > 150 and counts[1] > 150, "%s hide some pairs, and not all: %s" % [what, counts]
	)
	check(counts[2] <= GRAZING_SHARE * 2500, "%s differ from physics: %s" % [what, counts])
	for agent in agents:
		agent.free()


## Whether sight along one ray is as expected, after so many ticks.
func check_sight(from: Variant, to: Variant, clear: bool, what: String, after := 1) -> void:
	await ticks(after)
	var walls: SightWalls = world.get(&"walls")
	check_equal(walls.line_of_sight(from, to)[0] == 1, clear, "sight with " + what)


func _add_agent(at: Variant) -> Node:
	var agent := place(Node2D.new() as Node if _is_flat() else Node3D.new(), at)
	var eyes := place(
		SightObserver2D.new() as Node if _is_flat() else SightObserver3D.new(), null, agent
	)
	eyes.set(&"fov_degrees", 360.0)
	eyes.set(&"sight_range", INF)
	place(SightTarget2D.new() as Node if _is_flat() else SightTarget3D.new(), null, agent)
	return agent


func _is_flat() -> bool:
	return true


func _is_clear(_from: Variant, _to: Variant) -> bool:
	return false


func _is_in_a_wall(_at: Variant) -> bool:
	return false
