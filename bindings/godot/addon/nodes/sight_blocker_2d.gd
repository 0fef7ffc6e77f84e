@tool
@icon("../icons/blocker_2d.svg")
class_name SightBlocker2D
extends Node2D
## Smoke, or something that blocks sight and has no collision, such as a bush or a curtain.
##
## It may move in every tick. A circle, a capsule or a rectangle never hides what is inside it, so
## one on each agent makes them hide each other.

## Emitted when one of its properties changes.
signal changed

## What blocks sight, centred on this node.
@export var shape: Shape2D:
	set(value):
		shape = value
		_on_change()
## Above 0 the shape is smoke, in which sight fades to nothing over this distance. Smoke must be a
## circle, a capsule or a rectangle.
@export_range(0.0, 1024.0, 1.0, "or_greater", "suffix:px") var sight_depth := 0.0:
	set(value):
		sight_depth = maxf(value, 0.0)
		_on_change()
## While it is off, it blocks nothing.
@export var enabled := true:
	set(value):
		enabled = value
		_on_change()


func _on_change() -> void:
	changed.emit()
	update_configuration_warnings()
	queue_redraw()


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAW and Engine.is_editor_hint() and shape != null:
		if not shape.changed.is_connected(queue_redraw):
			shape.changed.connect(queue_redraw)
		shape.draw(get_canvas_item(), Color(0.6, 0.6, 0.6, 0.4))


func _get_configuration_warnings() -> PackedStringArray:
	if shape == null:
		return PackedStringArray(["It blocks nothing until it has a shape."])
	return PackedStringArray()
