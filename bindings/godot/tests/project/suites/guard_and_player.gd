extends "../suite.gd"
# A guard at the origin, who looks along x at a player just ahead. The guard is a target too.

const BEHIND := Vector2(-50, 0)
const AHEAD := Vector2(10, 0)

var level: Node2D
var world: SightWorld2D
var guard: Node2D
var eyes: SightObserver2D
var player: SightTarget2D


func _ready() -> void:
	build()


## The world comes last, so it must find the nodes that are already there.
func build() -> void:
	level = place(Node2D.new())
	guard = add_named("Guard", Node2D.new(), level)
	eyes = add_named("Eyes", SightObserver2D.new(), add_named("Head", Node2D.new(), guard))
	add_named("Self", SightTarget2D.new(), guard)
	player = add_named("Player", SightTarget2D.new(), level)
	player.position = AHEAD
	world = add_named("World", SightWorld2D.new(), level)
	record(eyes)


func add_named(node_name: String, node: Node, parent: Node) -> Node:
	node.name = node_name
	return place(node, null, parent)


func check_events(after: int, wanted: String) -> void:
	await ticks(after)
	check_equal(take_events(), wanted, "what was signalled")
