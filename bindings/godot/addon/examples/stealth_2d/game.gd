extends Node2D
# Reach the green square without being caught. Being caught loads the state saved at the start.

var _note := ""

@onready var _world: SightWorld2D = $SightWorld2D
@onready var _player: Node2D = $Player
@onready var _target: SightTarget2D = $Player/Target
@onready var _guards := get_tree().get_nodes_in_group(&"guards")
@onready var _saved_sight := _world.save_state()
@onready var _saved_places: Dictionary[Node2D, Transform2D] = {_player: _player.transform}


func _ready() -> void:
	for guard: Node2D in _guards:
		_saved_places[guard] = guard.transform
	var slide := create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	slide.tween_property($Door, "position:y", 96.0, 1.0).as_relative().set_delay(2.0)
	slide.tween_property($Door, "position:y", -96.0, 1.0).as_relative().set_delay(2.0)


func _physics_process(_delta: float) -> void:
	_guards.sort_custom(func(a: Node2D, b: Node2D) -> bool: return _gap(a) < _gap(b))
	var eyes: SightObserver2D = _guards[0].get_node("Eyes")
	var verdict := (
		"sees you" if eyes.can_see(_target) else "does not see you: " + eyes.why_not_seen(_target)
	)
	($Status as Label).text = "%sThe nearest guard %s." % [_note, verdict]
	if _gap(_guards[0] as Node2D) < 26.0:
		_restart("Caught! ")
	elif _gap($Exit as Node2D) < 24.0:
		_restart("You got out! ")


func _gap(node: Node2D) -> float:
	return node.position.distance_to(_player.position)


func _restart(note: String) -> void:
	_note = note
	for node in _saved_places:
		node.transform = _saved_places[node]
	_world.load_state(_saved_sight)
