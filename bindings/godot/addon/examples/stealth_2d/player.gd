extends CharacterBody2D
# Walks with the arrow keys. Running is quick, and guards hear it.

const WALK := 110.0
const RUN := 220.0

@export var world: SightWorld2D
@export var smoke: SightBlocker2D

var _fade: Tween

@onready var _target: SightTarget2D = $Target


func _physics_process(delta: float) -> void:
	var runs := Input.is_key_pressed(KEY_SHIFT)
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * (RUN if runs else WALK)
	move_and_slide()
	if runs and velocity != Vector2.ZERO:
		world.make_noise(_target, global_position, 180.0, 2.0 * delta)
	if Input.is_action_just_pressed("ui_accept"):
		throw_smoke()


func throw_smoke() -> void:
	if _fade != null and _fade.is_running():
		return
	smoke.global_position = global_position
	smoke.scale = Vector2.ONE * 0.1
	smoke.enabled = true
	smoke.show()
	_fade = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_fade.tween_property(smoke, "scale", Vector2.ONE, 0.4)
	_fade.tween_property(smoke, "scale", Vector2.ONE * 0.1, 1.0).set_delay(4.0)
	_fade.tween_callback(smoke.hide)
	_fade.tween_callback(smoke.set.bind(&"enabled", false))
