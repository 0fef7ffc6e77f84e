@tool
extends RefCounted
# An observer's or a target's place in its world, in either dimension.

const Agents := preload("agents.gd")
const Member := preload("member.gd")

## The elements of what [method contact] gives. The position takes the rest.
enum Fact { SEEN, ALERT, AWARENESS, SECONDS, POSITION }

const GROUP := &"_sightlane_members"

static var _has_warned := false

var node: Node
var is_observer: bool
var agents: Agents  ## Null while it is in no world.
var row := -1
var id := 0  ## What the tracker knows it by. It stays while the node is out of the tree.
var issuer := 0  ## Which set of ids that is from.
var agent_id := 0  ## Of the node that a target stands for.
var carrier_id := 0  ## Of the moving body that carries it, or 0.


func _init(of_node: Node, observes: bool) -> void:
	node = of_node
	is_observer = observes


## The nearest ancestor that is a character or a rigid body.
static func carrier_of(of_node: Node) -> Node:
	var above := of_node.get_parent()
	while above != null and not moves_itself(above):
		above = above.get_parent()
	return above


static func moves_itself(body: Node) -> bool:
	if body is StaticBody2D or body is StaticBody3D:
		return false
	if body is PhysicalBone2D or body is PhysicalBone3D:  # It is part of its character.
		return false
	return body is PhysicsBody2D or body is PhysicsBody3D


func notify(what: int) -> void:
	match what:
		Node.NOTIFICATION_ENTER_TREE:
			node.add_to_group(GROUP)
			find_world()
			if agents == null and not Engine.is_editor_hint():
				_warn_if_alone.call_deferred()
		Node.NOTIFICATION_EXIT_TREE:
			leave()
		Node.NOTIFICATION_PAUSED, Node.NOTIFICATION_UNPAUSED:
			touch()
		Node.NOTIFICATION_DISABLED, Node.NOTIFICATION_ENABLED:
			touch()


func find_world() -> void:
	var world := SightWorld._around(node)
	if agents == null and world != null:
		world._agents.add(self)


func leave() -> void:
	if agents != null:
		agents.remove(self)


## After a change to one of the node's properties.
func touch() -> void:
	if agents != null:
		agents.stale[self] = true


## What this observer knows of a target, by [enum Fact]. It is empty if that is nothing.
func contact(target: Node) -> PackedFloat64Array:
	var facts := PackedFloat64Array()
	var other := _peer(target)
	if other != null:
		agents.core._contact(agents.dimension, id, other.id, facts)
	return facts


func fact(target: Node, which: Fact) -> float:
	var facts := contact(target)
	return 0.0 if facts.is_empty() else facts[which]


func seconds_since_known(target: Node) -> float:
	var facts := contact(target)
	return INF if facts.is_empty() else agents.seconds - facts[Fact.SECONDS]


func list_targets(only_seen: bool, into: Array) -> void:
	var ids := PackedInt64Array()
	if agents != null:
		agents.core._contacts(agents.dimension, id, only_seen, ids)
	for target_id in ids:
		var target := instance_from_id(target_id)
		if target != null:
			into.append(target)


func why_not_seen(target: Node) -> String:
	if _peer(target) == null:
		return "the observer and the target are not in the same SightWorld"
	var words := PackedByteArray()
	agents.core._explain(agents.dimension, agents.walls._core, node, target, words)
	return words.get_string_from_utf8()


func hear(target: Node, at: Variant, amount: float) -> bool:
	var other := _peer(target)
	if other == null:
		push_error("Sightlane: the source of a noise is not a target in this observer's world.")
		return false
	if agents.own_target_of(self) == agents.first_point_of(other):
		return true
	if not agents.core._stimulate(agents.dimension, id, other.id, at, amount):
		return false
	node.emit_signal(&"heard", target, at)
	return true


func forget(target: Node) -> void:
	var other := _peer(target)
	if other != null:
		agents.core._forget(agents.dimension, id, other.id)


func _peer(target: Node) -> Member:
	if agents == null or target == null:
		return null
	var other: Member = target.get(&"_member")
	return other if other.agents == agents else null


func _warn_if_alone() -> void:
	if agents == null and not _has_warned and is_instance_valid(node) and node.is_inside_tree():
		if SightWorld._is_going(node):
			return
		_has_warned = true
		var kind := "SightWorld2D" if node is Node2D else "SightWorld3D"
		push_warning("Sightlane: %s does nothing until its viewport has a %s." % [node.name, kind])
