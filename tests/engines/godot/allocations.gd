# Runs with count-allocations.c preloaded.
extends "game.gd"

const MORE := 60


# What a frame allocates for each further agent.
func allocations_of(add_one: Callable) -> float:
	var counts: Array[int] = []
	for _round in 2:
		for i in MORE:
			add_one.call(Vector2(randf_range(-900, -100), randf_range(-900, 900)))
		await frames(30)
		var before := int(OS.get_environment("ALLOCATIONS"))
		await frames(10)
		counts.append(int(OS.get_environment("ALLOCATIONS")) - before)
	check(counts[0] > 0, "they are counted")
	return (counts[1] - counts[0]) / 10.0 / MORE


func test_a_swarm_allocates_nothing_for_a_child() -> void:
	add_wall()
	add_player(meters(8, 4))
	for group: String in ["bat", "router", "guard", "wanderer"]:
		var swarm := add(load("res://%s_swarm.gd" % group).new())
		var add_child := func(at: Vector2) -> void: add(Node2D.new(), at, swarm)
		check_near(await allocations_of(add_child), 0.0, 0.1, group)
		swarm.free()


# Godot itself allocates as it notifies any node that has a script.
func test_a_body_allocates_no_more_than_one_that_only_moves() -> void:
	var plain := GDScript.new()
	plain.source_code = """extends CharacterBody2D
func _physics_process(_delta: float) -> void:
	velocity.x = 9.0
	move_and_slide()"""
	plain.reload()
	var least := await allocations_of(func(at: Vector2) -> void: add(plain.new(), at))
	add_player(meters(8, 4))
	var add_body := func(at: Vector2) -> void: spawn("bat", at).collision_layer = 2
	check_near(await allocations_of(add_body), least, 0.1, "a bat")
