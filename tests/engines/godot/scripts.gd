# Each script of scripts.json runs without an error.
extends "game.gd"


func test_each_script_runs() -> void:
	add_wall()
	add_player(meters(1, 1)).add_to_group("prey")
	for path: String in JSON.parse_string(FileAccess.get_file_as_string("res://scripts.json")):
		var node := add(load("res://" + path).new())
		add(Node2D.new(), Vector2.ZERO, node)
	await frames(3)
