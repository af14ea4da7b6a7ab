extends "game.gd"


func add_swarm(group: String) -> Node2D:
	return add(load("res://%s_swarm.gd" % group).new())


func test_it_moves_its_children_as_simulated_and_keeps_them_out_of_walls() -> void:
	add_wall()
	add_player(meters(8, 4))
	var track := read_track("bat")
	var swarm := add_swarm("bat")
	swarm.transform = Transform2D(0.5, Vector2(2, 2), 0.0, Vector2(70, 30))
	swarm.add_child(Timer.new())
	var bats: Array[Node2D] = []
	for place in track[0]:
		bats.append(add(Sprite2D.new(), swarm.to_local(place), swarm))
	var gap := 0.0
	for step in 240:
		for i in bats.size():
			check(bats[i].global_position.x < 130.1, "out of the wall")
			if step < 150:
				gap = maxf(gap, bats[i].global_position.distance_to(track[step][i]))
		await physics_frame
	check_near(gap, 0.0, 0.5, "the gap")


func test_children_come_and_go_and_others_can_chase_them() -> void:
	add_player(meters(100, 0))
	var swarm := add_swarm("seeker")
	await frames(2)
	var first := add(Node2D.new(), Vector2.ZERO, swarm)
	var second := add(Node2D.new(), Vector2.ZERO, swarm)
	await frames(60)
	first.queue_free()
	var third := add(Node2D.new(), Vector2.ZERO, swarm)
	await frames(2)
	check_near(swarm.swarm.velocities[swarm.index_of(second)].x, 250.0, 1.0, "one that stayed")
	check(third.position.x > 0.0 and third.position.x < 1.0, "a newcomer starts from rest")
	check(get_nodes_in_group("seeker") == [second, third], "the node group")

	swarm.swarm.velocities[swarm.index_of(second)] = meters(-12, 0)
	swarm.max_speed = 1.0
	var before := second.position.x
	await frames(30)
	check(second.position.x < before - 150.0, "knock-back")
	check_near(swarm.swarm.velocities[swarm.index_of(third)].x, 50.0, 1.0, "an override")


func test_each_child_has_its_state_and_facing() -> void:
	add_player(meters(-100, 0))
	var swarm := add_swarm("guard")
	var alarmed := add(Sprite2D.new(), Vector2.ZERO, swarm)
	var calm := add(Sprite2D.new(), Vector2.ZERO, swarm)
	var changes := []
	swarm.state_changed.connect(func(child: Node2D, from: String, to: String) -> void: changes.append([child, from, to]))
	swarm.flips_children = true
	swarm.swarm.send(swarm.index_of(alarmed), "alarm")
	await frames(40)
	check(changes == [[alarmed, "wait", "hunt"]], "the changes: %s" % [changes])
	check(alarmed.flip_h and not calm.flip_h and calm.position == Vector2.ZERO, "the flips")
	swarm.faces_forward = true
	await frames(2)
	check_near(absf(alarmed.rotation), PI, 0.01, "the rotation")
