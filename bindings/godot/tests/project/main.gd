extends Node
# Runs each method of each suite whose name starts with "test_", in a scene of its own.

const Suite := preload("suite.gd")
const SUITES: Array[GDScript] = [
	preload("suites/arrays.gd"),
	preload("suites/same_bits.gd"),
	preload("suites/walls_2d.gd"),
	preload("suites/walls_3d.gd"),
	preload("suites/signals.gd"),
	preload("suites/lifetimes.gd"),
	preload("suites/saved_games.gd"),
	preload("suites/examples.gd"),
	preload("suites/manual.gd"),
]


func _ready() -> void:
	var errors := Suite.Errors.new()
	OS.add_logger(errors)
	var tests := 0
	var failed := 0
	for script in SUITES:
		for method in script.get_script_method_list():
			var test_name: String = method.name
			if not test_name.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.errors = errors
			add_child(suite)
			await suite.call(test_name)
			await suite.ticks(1)
			var failures := suite.failures + errors.take()
			if suite.checks == 0:
				failures.append("it checks nothing")
			for failure in failures:
				printerr(
					"ERROR: %s, %s: %s" % [script.resource_path.get_file(), test_name, failure]
				)
			failed += 0 if failures.is_empty() else 1
			tests += 1
			suite.free()
	OS.remove_logger(errors)
	print("%d of %d tests passed (%s build)" % [tests - failed, tests, _build()])
	get_tree().quit(0 if failed == 0 else 1)


func _build() -> String:
	return "debug" if OS.is_debug_build() else "release"
