extends CharacterBody2D
# Walks to and fro, stops to stare at what it notices, and when alerted runs to where it last knew
# the player to be.

const WALK := 60.0
const RUN := 150.0
const CALM := Color(1.0, 0.95, 0.6, 0.3)
const ALERT := Color(1.0, 0.15, 0.1, 0.7)

## From where it starts to the other end of its beat.
@export var beat := Vector2.ZERO

@onready var _eyes: SightObserver2D = $Eyes
@onready var _mood: Label = $Mood
@onready var _stops: Array[Vector2] = [position + beat, position]


func _physics_process(delta: float) -> void:
	var goal := _stops[0]
	var speed := WALK
	var awareness := 0.0
	_mood.text = ""
	for target in _eyes.get_known_targets():
		awareness = _eyes.get_awareness(target)
		if awareness > 0.0:
			goal = _eyes.get_last_known_position(target)
			speed = RUN if _eyes.is_alert(target) else 0.0
			_mood.text = "!" if _eyes.is_alert(target) else "? %d%%" % (100 * awareness)
	_eyes.cone_color = CALM.lerp(ALERT, awareness)
	_mood.position = global_position + Vector2(-12, -44)

	if position.distance_to(goal) > 4.0:
		rotation = rotate_toward(rotation, position.angle_to_point(goal), 4.0 * delta)
		velocity = position.direction_to(goal) * speed
		move_and_slide()
	elif goal == _stops[0]:
		_stops.reverse()
