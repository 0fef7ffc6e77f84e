extends SceneTree
# Makes an error of every script warning that is on by default, and of an untyped declaration, in
# add-ons too.

const WARNINGS := "debug/gdscript/warnings/"


func _init() -> void:
	for setting in ProjectSettings.get_property_list():
		var key: String = setting.name
		if key.begins_with(WARNINGS) and setting.type == TYPE_INT and ProjectSettings.get(key) == 1:
			ProjectSettings.set(key, 2)
	ProjectSettings.set(WARNINGS + "untyped_declaration", 2)
	ProjectSettings.set(WARNINGS + "exclude_addons", false)
	ProjectSettings.set(WARNINGS + "directory_rules", {"res://addons": 1})
	quit(ProjectSettings.save())
