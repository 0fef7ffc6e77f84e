extends Node2D
# Times the add-on against plain GDScript in a town of tiles, frame by frame in turn, and compares
# their answers. Moving the agents is in neither time.

const Levels := preload("../levels.gd")
const Plain := preload("plain.gd")

const RANGE := 20.0 * Levels.TILE
## Longer than the guards remember, so that they alert, calm and forget as in a running game.
const WARM_UP := 660
const FRAMES := 64

var _dice := RandomNumberGenerator.new()
var _plain := Plain.new()
var _status := 0
var _seen := 0  # By the nodes' signals.


func _ready() -> void:
	_dice.seed = 1
	_plain.sight_range = RANGE
	_plain.min_cosine = cos(PI / 4)
	print("| Scene | Pairs seen | GDScript | Packed arrays | Nodes |\n|---|--:|--:|--:|--:|")
	await _time("200 agents", 200, true)
	await _time("5,000 agents", 5000, true)
	await _time("1,000 guards and one player", 1000, false)
	get_tree().quit(_status)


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
	for frame in WARM_UP:
		await get_tree().physics_frame
		for agent in agents:
			_walk(agent, layer, side)
		world.notification(NOTIFICATION_INTERNAL_PHYSICS_PROCESS)

	var times: Array[float] = [0, 0, 0]  # The mean of each, in milliseconds.
	var pairs := 0
	var all_pairs := 0
	var differing := 0
	var agree := true
	for frame in FRAMES:
		await get_tree().physics_frame
		var at := PackedVector2Array()
		var forward := PackedVector2Array()
		for agent in agents:
			_walk(agent, layer, side)
			at.append(agent.position)
			forward.append(agent.transform.x)
		var marks: Array[int] = [Time.get_ticks_usec()]
		pairs = (
			_plain.count_pairs(at, forward)
			if is_crowd
			else _plain.count_seers(agents, player.position)
		)
		marks.append(Time.get_ticks_usec())
		var succeeded := (
			sight.update_crowd(at, forward)
			if is_crowd
			else sight.update(at, forward, player.position)
		)
		marks.append(Time.get_ticks_usec())
		# The world's own tick, and then its signals, which are deferred.
		world.notification(NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
		_note_times.call_deferred(marks, times)
		await get_tree().process_frame
		agree = agree and succeeded and _seen == sight.get_pair_count()
		all_pairs += pairs
		differing += absi(pairs - _seen)
	# Rays that graze a tile may differ.
	if not agree or differing > all_pairs * 0.002:
		push_error("The answers differ, in %d of %d pairs" % [differing, all_pairs])
		_status = 1

	var cells: Array = [title, pairs]
	for i in times.size():
		cells.append("%.3f ms" % times[i] + (", %.1f×" % (times[0] / times[i]) if i > 0 else ""))
	print("| %s | %d | %s | %s | %s |" % cells)
	player.free()
	level.free()


func _note_times(marks: Array[int], times: Array[float]) -> void:
	marks.append(Time.get_ticks_usec())
	for i in times.size():
		times[i] += (marks[i + 1] - marks[i]) / (1000.0 * FRAMES)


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
