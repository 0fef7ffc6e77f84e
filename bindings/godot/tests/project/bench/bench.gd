extends Node2D
# Times the add-on against plain GDScript in a town of tiles, frame by frame in turn, and compares
# their answers. Moving the agents is in neither time.

const Levels := preload("../levels.gd")
const Plain := preload("plain.gd")

const RANGE := 20.0 * Levels.TILE
const FRAMES := 41

var _dice := RandomNumberGenerator.new()
var _plain := Plain.new()
var _seen := 0  # By the nodes' signals.


func _ready() -> void:
	_dice.seed = 1
	_plain.sight_range = RANGE
	_plain.min_cosine = cos(PI / 4)
	print("| Scene | Pairs seen | GDScript | Packed arrays | Nodes |\n|---|--:|--:|--:|--:|")
	await _time("200 agents", 200, true)
	await _time("5,000 agents", 5000, true)
	await _time("1,000 guards and one player", 1000, false)
	get_tree().quit()


func _time(title: String, count: int, is_crowd: bool) -> void:
	var level := Node2D.new()
	add_child(level)
	# About 32 others lie within each agent's range.
	var side := roundi(sqrt(count * 39.3))
	var layer := _town(side)
	var world := SightWorld2D.new()
	world.process_mode = PROCESS_MODE_DISABLED
	level.add_child(layer)
	level.add_child(world)
	var agents: Array[Node2D] = []
	for i in count:
		agents.append(_agent(level, _open_point(layer, side), is_crowd))
	var player := SightTarget2D.new()
	player.position = agents[0].position + agents[0].transform.x
	if not is_crowd:
		level.add_child(player)
	var sight := SightPerception.new()
	sight.sight_range = RANGE
	sight.walls = world.walls
	_seen = 0
	_plain.space = get_world_2d().direct_space_state
	for i in 3:
		await get_tree().physics_frame

	var times: Array[Array] = [[], [], []]
	var pairs := 0
	for frame in FRAMES:
		await get_tree().physics_frame
		var at := PackedVector2Array()
		var forward := PackedVector2Array()
		for agent in agents:
			_walk(agent, layer, side)
			at.append(agent.position)
			forward.append(agent.transform.x)
		var marks: Array[int] = [Time.get_ticks_usec()]
		pairs = _plain.count_pairs(at, forward) if is_crowd else _plain.count_seers(agents, player.position)
		marks.append(Time.get_ticks_usec())
		var succeeded := sight.update_crowd(at, forward) if is_crowd else sight.update(at, forward, player.position)
		marks.append(Time.get_ticks_usec())
		# The world's own tick, and then its signals, which are deferred.
		world.notification(NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
		_note_times.call_deferred(marks, times)
		await get_tree().process_frame
		if not succeeded or _seen != sight.get_pair_count() or absi(pairs - _seen) > 2 + pairs * 0.002:
			push_error("The answers differ: %d, %d and %d" % [pairs, sight.get_pair_count(), _seen])
			get_tree().quit(1)

	var cells: Array = [title, pairs]
	for column in times:
		column.sort()
		var median: float = column[FRAMES >> 1]
		var ratio: float = times[0][FRAMES >> 1] / median
		cells.append("%.3f ms" % (median / 1000) + (", %.1f×" % ratio if column != times[0] else ""))
	print("| %s | %d | %s | %s | %s |" % cells)
	player.free()
	level.free()


func _note_times(marks: Array[int], times: Array[Array]) -> void:
	marks.append(Time.get_ticks_usec())
	for i in times.size():
		times[i].append(marks[i + 1] - marks[i])


## Blocks of 4 to 9 tiles a side, on a plan of 16.
func _town(side: int) -> TileMapLayer:
	var layer := Levels.tile_layer()
	for top in range(0, side, 16):
		for left in range(0, side, 16):
			var size := Vector2i(_dice.randi_range(4, 9), _dice.randi_range(4, 9))
			var corner := Vector2i(left + _dice.randi_range(0, 6), top + _dice.randi_range(0, 6))
			for y in size.y:
				for x in size.x:
					layer.set_cell(corner + Vector2i(x, y), 0, Levels.WHOLE)
	return layer


func _agent(level: Node, at: Vector2, is_target: bool) -> Node2D:
	var agent := Node2D.new()
	agent.transform = Transform2D(_dice.randf() * TAU, at)
	var eyes := SightObserver2D.new()
	eyes.sight_range = RANGE
	eyes.target_gained.connect(func(_target: SightTarget2D) -> void: _seen += 1)
	eyes.target_lost.connect(func(_target: SightTarget2D) -> void: _seen -= 1)
	agent.add_child(eyes)
	if is_target:
		agent.add_child(SightTarget2D.new())
	level.add_child(agent)
	return agent


## Three tiles a second, at 60 Hz.
func _walk(agent: Node2D, layer: TileMapLayer, side: int) -> void:
	var next := agent.position + agent.transform.x * Levels.TILE * 0.05
	if _is_open(layer, side, next):
		agent.position = next
	else:
		agent.rotation += 2.0


func _open_point(layer: TileMapLayer, side: int) -> Vector2:
	var at := -Vector2.ONE
	while not _is_open(layer, side, at):
		at = Vector2(_dice.randf(), _dice.randf()) * side * Levels.TILE
	return at


func _is_open(layer: TileMapLayer, side: int, at: Vector2) -> bool:
	var town := Rect2(Vector2.ZERO, Vector2.ONE * side * Levels.TILE)
	return town.has_point(at) and layer.get_cell_source_id(layer.local_to_map(at)) < 0
