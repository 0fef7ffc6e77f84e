@tool
@icon("../icons/target_2d.svg")
class_name SightTarget2D
extends Node2D
## A point that a [SightObserver2D] can see. Add it to the player, at the middle.
##
## It stands for an agent: the nearest character or rigid body above it, or else its parent. That
## agent's own observers never see it. Several targets on one agent are its body points. It is then
## seen when any is, awareness rises with the share that is seen, and signals name the first.

const _Member := preload("../internal/member.gd")

## While it is off, nobody sees this target. They still remember it.
@export var enabled := true:
	set(value):
		enabled = value
		_member.touch()
## The layers that it is on. An observer sees it if [member SightObserver2D.sight_mask] shares one.
@export_flags_2d_physics var sight_layer := 1:
	set(value):
		sight_layer = value
		_member.touch()
## With a radius it is also seen when only its side is in the cone, or pokes out from a corner.
@export_range(0.0, 256.0, 0.5, "or_greater", "suffix:px") var radius := 0.0:
	set(value):
		radius = maxf(value, 0.0)
		_member.touch()
## Awareness of it rises this much as fast. Lower it in shadow, or while the agent crouches.
@export_range(0.0, 1.0, 0.01) var visibility := 1.0:
	set(value):
		visibility = clampf(value, 0.0, 1.0)
		_member.touch()
## Its name in a saved game. Leave it empty unless the node's path differs from run to run.
@export var save_id := ""

var _member := _Member.new(self, false)


func _notification(what: int) -> void:
	if what != NOTIFICATION_PREDELETE:
		_member.notify(what)
