extends Node2D
## Spawns the characters where dungeon.json has them, so that the game starts as the preview does.

## Leave some out to watch the others.
@export var groups: Array[String] = ["chaser", "bat", "grunt", "wolf", "archer", "charger"]


func _ready() -> void:
	var scene: Dictionary = preload("dungeon.json").data
	for group: Dictionary in scene["groups"]:
		if group["name"] in groups:
			for at: Array in group["at"]:
				spawn(group["name"], Vector2(at[0], at[1]))


func spawn(group: String, at: Vector2) -> void:
	var character: Node2D = (load("res://characters/%s.tscn" % group) as PackedScene).instantiate()
	character.position = at
	($Bats if group == "bat" else $Enemies).add_child(character)
