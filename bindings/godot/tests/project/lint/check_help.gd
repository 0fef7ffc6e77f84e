extends SceneTree
# Reads the help that Godot has made of the add-on's classes, and names what has none.

const DESCRIBED: Array[String] = ["brief_description", "method", "signal", "member"]


func _init() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var checked := 0
	for file in DirAccess.get_files_at(folder):
		if file.begins_with("Sight"):
			checked += _check(folder.path_join(file))
	quit(0 if checked > 0 else 1)


func _check(path: String) -> int:
	var xml := XMLParser.new()
	xml.open(path)
	var checked := 0
	var subject := ""
	var text := ""
	while xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_TEXT:
			text += xml.get_node_data()
		elif xml.get_node_type() == XMLParser.NODE_ELEMENT and xml.get_node_name() in DESCRIBED:
			subject = xml.get_named_attribute_value_safe("name")
			text = ""
		elif xml.get_node_type() == XMLParser.NODE_ELEMENT_END and xml.get_node_name() in DESCRIBED:
			checked += 1
			if text.strip_edges() == "" and not subject.begins_with("_"):
				push_error("%s has no help for '%s'" % [path.get_file(), subject])
	return checked
