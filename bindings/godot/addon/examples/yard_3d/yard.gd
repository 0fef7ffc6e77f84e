extends Node3D
# A walker crosses a guard's view, behind a wall, a cloud of smoke and a van.

var _seconds := 0.0

@onready var _eyes: SightObserver3D = $Guard/Eyes
@onready var _target: SightTarget3D = $Walker/Target


func _ready() -> void:
	_eyes.alerted.connect(_tint.bind(Color(1.0, 0.15, 0.1, 0.45)).unbind(1))
	_eyes.calmed.connect(_tint.bind(_eyes.cone_color).unbind(1))


func _physics_process(delta: float) -> void:
	_seconds += delta
	($Walker as Node3D).position.x = -10.0 * cos(_seconds * 0.25)
	($Van as Node3D).position.x = 5.0 + 2.0 * sin(_seconds * 0.7)
	($Guard as Node3D).rotation.y = 0.2 * sin(_seconds * 0.5)
	var verdict := (
		"Seen." if _eyes.can_see(_target) else "Not seen: %s." % _eyes.why_not_seen(_target)
	)
	($Status as Label).text = "Awareness %d%%. %s" % [100 * _eyes.get_awareness(_target), verdict]


func _tint(color: Color) -> void:
	_eyes.cone_color = color
