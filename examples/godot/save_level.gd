@tool
extends EditorScript
## With level.tscn open, choose File > Run: dungeon.json gets the level's walls, and keeps the rest.


func _run() -> void:
	var level := EditorInterface.get_edited_scene_root()
	var problem := preload("ai/steerlab_v1.gd").save_level(level, "res://dungeon.json")
	print(problem if problem else "Saved the level.")
