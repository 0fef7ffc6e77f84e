extends Node2D

@onready var eyes: SightObserver2D = $Eyes


func _ready() -> void:
	eyes.target_gained.connect(func(_target: SightTarget2D) -> void: print("Who's there?"))
	eyes.alerted.connect(_on_alerted)


func _on_alerted(target: SightTarget2D) -> void:
	print("Intruder at ", eyes.get_last_known_position(target))
