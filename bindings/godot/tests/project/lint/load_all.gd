extends SceneTree
# Compiles every script of the project. Godot prints what is wrong with one.


func _init() -> void:
	quit(0 if _load_folder("res://") > 0 else 1)


func _load_folder(path: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(path):
		if file.ends_with(".gd"):
			load(path.path_join(file))
			count += 1
	for folder in DirAccess.get_directories_at(path):
		count += _load_folder(path.path_join(folder))
	return count
