# Plays the example with some of its groups, and prints each character's place and state.
#
#   -- FRAMES GROUP...      The player follows player.track, if there is one.
extends SceneTree


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var main: Node2D = load("res://main.tscn").instantiate()
	var player: CharacterBody2D = main.get_node("Player")
	var track := FileAccess.get_file_as_string("res://player.track").split("\n", false)
	main.groups.assign(arguments.slice(1))
	player.process_mode = Node.PROCESS_MODE_DISABLED
	await physics_frame
	root.add_child(main)
	for frame in int(arguments[0]) + 1:
		var row := []
		for character: Node2D in main.get_node("Enemies").get_children() + main.get_node("Bats").get_children():
			var state: String = character.steering.get_state() if "steering" in character else ""
			row.append([character.position.x, character.position.y, state])
		print("row ", JSON.stringify(row))
		await process_frame
		if frame + 1 < track.size():
			var numbers := track[frame + 1].split_floats(" ")
			player.position = Vector2(numbers[0], numbers[1])
			player.velocity = Vector2(numbers[2], numbers[3])
		await physics_frame
	quit()
