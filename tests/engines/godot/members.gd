# Prints the names that a script on a CharacterBody2D cannot give its variables.
extends SceneTree


func _initialize() -> void:
	var members := ClassDB.class_get_property_list("CharacterBody2D") + ClassDB.class_get_signal_list("CharacterBody2D")
	print("members: ", " ".join(members.map(func(member: Dictionary) -> String: return member.name)))
	quit()
