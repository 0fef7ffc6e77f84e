@tool
@icon("../icons/blocker_3d.svg")
class_name SightBlocker3D
extends Node3D
## Smoke, or something that blocks sight and has no collision, such as a bush or a curtain.
##
## It may move in every tick. A sphere, a capsule or a box never hides what is inside it, so one on
## each agent makes them hide each other.

## Emitted when one of its properties changes.
signal changed

## What blocks sight, centred on this node.
@export var shape: Shape3D:
	set(value):
		shape = value
		_on_change()
## Triangles that block sight, beside any [member shape]. They are always solid.
@export var mesh: Mesh:
	set(value):
		mesh = value
		_on_change()
## Above 0 the shape is smoke, in which sight fades to nothing over this distance. Smoke must be a
## sphere, a capsule or a box.
@export_range(0.0, 50.0, 0.1, "or_greater", "suffix:m") var sight_depth := 0.0:
	set(value):
		sight_depth = maxf(value, 0.0)
		_on_change()
## While it is off, it blocks nothing.
@export var enabled := true:
	set(value):
		enabled = value
		_on_change()

var _preview: MeshInstance3D


func _on_change() -> void:
	changed.emit()
	update_configuration_warnings()
	if Engine.is_editor_hint():
		_show_shape()


func _show_shape() -> void:
	if _preview == null:
		_preview = MeshInstance3D.new()
		add_child(_preview, false, INTERNAL_MODE_BACK)
	_preview.mesh = shape.get_debug_mesh() if shape else null
	if shape != null and not shape.changed.is_connected(_show_shape):
		shape.changed.connect(_show_shape, CONNECT_DEFERRED)


func _get_configuration_warnings() -> PackedStringArray:
	if shape == null and mesh == null:
		return PackedStringArray(["It blocks nothing until it has a shape or a mesh."])
	return PackedStringArray()
