extends Node
# What the suites share. A test fails on a false check, and on any error that it did not expect.


class Errors:
	extends Logger

	var _messages := PackedStringArray()

	func take() -> PackedStringArray:
		var taken := _messages
		_messages = PackedStringArray()
		return taken

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		_messages.append(code + rationale)


var errors: Errors
var failures := PackedStringArray()
var checks := 0
var dice := RandomNumberGenerator.new()
var events := PackedStringArray()  ## The signals of the observers that were given to `record`.


func _init() -> void:
	dice.seed = 7


func check(holds: bool, claim: String) -> void:
	checks += 1
	if not holds:
		failures.append(claim)


func check_equal(got: Variant, wanted: Variant, what: String) -> void:
	check(got == wanted, "%s is %s, and not %s" % [what, got, wanted])


## Calls it, and expects just one error or warning, which has these words.
func check_error(words: String, action: Callable) -> void:
	failures.append_array(errors.take())
	await action.call()
	var said := errors.take()
	check(said.size() == 1 and said[0].contains(words), "expected '%s', and got %s" % [words, said])


## Returns after so many whole physics ticks, with their signals.
func ticks(count: int) -> void:
	for i in count:
		await get_tree().physics_frame
	await get_tree().process_frame


func place(node: Node, at: Variant = null, parent: Node = self) -> Node:
	if at != null:
		node.set(&"position", at)
	parent.add_child(node)
	return node


func record(observer: Node) -> void:
	for event: String in ["target_gained", "target_lost", "alerted", "calmed", "target_forgotten"]:
		observer.connect(event, _on_event.bind(event))


func take_events() -> String:
	var taken := ", ".join(events)
	events.clear()
	return taken


func _on_event(target: Node, event: String) -> void:
	events.append("%s %s" % [event, target.name if target else &"null"])
