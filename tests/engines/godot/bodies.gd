extends "game.gd"


class Runner extends Node2D:
	var velocity := Vector2(0, -150)

	func _physics_process(delta: float) -> void:
		position += velocity * delta


class Drifter extends Node2D:
	func _process(delta: float) -> void:
		position += Vector2(0, -150) * delta


func worst_gap(body: Node2D, track: Array[PackedVector2Array], steps: int) -> float:
	var worst := 0.0
	for step in steps:
		worst = maxf(worst, body.global_position.distance_to(track[step][0]))
		await physics_frame
	return worst


func reload(from: String, body: Node, until: Callable) -> void:
	DirAccess.copy_absolute(from, "res://chaser.json")
	OS.delay_msec(110)
	await frames(2)
	check(until.call(body), "the reload of " + from)


func test_it_moves_as_simulated_at_either_scale_in_any_order_under_any_parent() -> void:
	var early := spawn("chaser")
	var parent := add(Node2D.new(), Vector2(300, 200))
	parent.rotation = 1.0
	add_player(meters(20, 3), Runner.new())
	var late := spawn("fitted", parent.to_local(Vector2.ZERO), parent)
	early.collision_mask = 0
	late.collision_mask = 0
	check_near(await worst_gap(early, read_track("chaser"), 200), 0.0, 0.05, "the gap")
	check_near(late.global_position.distance_to(early.global_position), 0.0, 0.05, "the other's gap")


func test_a_target_that_moves_in_process_is_led_steadily() -> void:
	var player := add_player(meters(20, 3), Drifter.new())
	var chaser := spawn("chaser")
	chaser.response_time = 0.0
	chaser.max_acceleration = 1000.0
	await frames(20)
	for frame in 30:
		# It cannot catch the player, so it aims its whole look-ahead of one second ahead.
		var aim := player.position + Vector2(0, -150) - chaser.position
		await physics_frame
		check_near(chaser.velocity.angle_to(aim), 0.0, 0.002, "the error of its aim")


func test_overrides_and_reloads_leave_each_other_alone() -> void:
	DirAccess.copy_absolute("res://chaser.json", "res://slower.json")
	add_player(meters(200, 0))
	var plain := spawn("chaser")
	var before := spawn("chaser", meters(0, 2))
	var after := spawn("chaser", meters(0, 4))
	var copy := add(plain.duplicate(), meters(0, 6)) as CharacterBody2D
	before.pursuit_coefficient = 1.0
	await frames(2)
	await reload("res://faster/chaser.json", plain, func(body: Node) -> bool: return is_equal_approx(body.max_speed, 7.0))
	after.max_acceleration = 30.0
	var newcomer := spawn("chaser", meters(0, 8))
	await frames(60)
	for body: CharacterBody2D in [plain, after, copy, newcomer]:
		check_near(body.velocity.length(), 200.0, 0.5, "a reloaded speed")
	check_near(before.velocity.length(), 50.0, 0.5, "the speed that the game set")
	check(before.pursuit_coefficient == 1.0 and is_equal_approx(before.max_speed, 7.0), "what it shows")

	before.reset_steering_setting(&"pursuit_coefficient")
	after.pursuit_coefficient = -1.0
	await reload("res://slower.json", plain, func(body: Node) -> bool: return is_equal_approx(body.max_speed, 5.0))
	await frames(60)
	check_near(before.velocity.length(), 100.0, 0.5, "the speed after a reset")
	check_near(after.velocity.length(), 250.0, 0.5, "the top speed")
	check(after.max_acceleration == 30.0, "an override after a reload")


func test_a_variant_is_chosen_by_name() -> void:
	add_player(meters(200, 0))
	var chaser := spawn("chaser")
	for variant: Array in [["hard", 150.0], ["", 100.0]]:
		chaser.steering_variant = variant[0]
		await frames(60)
		check_near(chaser.velocity.length(), variant[1], 0.5, "the speed of '%s'" % variant[0])


func test_its_own_targets_and_then_the_node_group() -> void:
	add_player(meters(100, 0))
	var decoy := add(Node2D.new(), meters(-1, 0), add(Node2D.new(), meters(-100, 0)))
	var lured := spawn("seeker")
	var plain := spawn("seeker", meters(0, 2))
	var blank := spawn("seeker", meters(0, 4))
	var second := spawn("seeker", meters(0, 6))
	blank.player_nodes.append(null)
	await frames(8)
	second.player_nodes.append(decoy)
	lured.player_nodes = [decoy] as Array[Node2D]
	await frames(60)
	check(lured.velocity.x < -240 and second.velocity.x < -240 and plain.velocity.x > 240 and blank.velocity.x > 240, "each its own way")
	decoy.free()
	await frames(60)
	check(lured.velocity.x > 240 and second.velocity.x > 240, "back to the node group")


func test_it_slides_along_a_wall_and_stops_as_simulated() -> void:
	add_wall()
	add_player(meters(8, 4))
	var seeker := spawn("seeker")
	check_near(await worst_gap(seeker, read_track("seeker"), 240), 0.0, 1.0, "the gap")
	await frames(200)
	for frame in 30:
		var before := seeker.position
		await physics_frame
		check(seeker.position.distance_to(before) < 0.05 and seeker.velocity.length() < 3.0, "at rest")


func test_it_stops_against_the_player() -> void:
	var player := add_player(meters(4, 1), with_shape(CharacterBody2D.new(), circle(20)))
	var seeker := spawn("seeker")
	seeker.velocity = meters(0, -5)
	await frames(180)
	var before := seeker.position
	await frames(60)
	check_near(seeker.position.distance_to(before), 0.0, 0.5, "its travel in a second")
	check_near(seeker.position.distance_to(player.position), 40.0, 0.5, "its distance")


func test_bodies_block_each_other_only_while_both_are_solid() -> void:
	var player := add_player(meters(3, 0))
	var pair := [spawn("seeker"), spawn("seeker", meters(-2, 0))]
	pair[0].collision_layer = 4
	pair[1].collision_layer = 4
	pair[0].max_speed = 0.0
	for solid: Array in [[true, false], [true, true], [false, false], [true, true]]:
		pair[0].position = Vector2.ZERO
		pair[1].position = meters(-2, 0)
		pair[0].solid = solid[0]
		pair[1].solid = solid[1]
		await frames(120)
		var has_passed: bool = pair[1].position.distance_to(player.position) < 60.0
		check(has_passed == (solid != [true, true]), "passing, as %s" % [solid])
		check(not has_passed or pair[0].position.length() < 0.5, "the other was not pushed")


func test_knock_back_carries_it_by_its_speed() -> void:
	add_player(meters(100, 0))
	var seeker := spawn("seeker")
	seeker.velocity = meters(-12, 0)
	var farthest := 0.0
	for frame in 90:
		await physics_frame
		farthest = minf(farthest, seeker.position.x)
	check_near(farthest / 50.0, -12.0 * 12.0 / (2.0 * seeker.max_acceleration), 0.15, "the braking distance")


func test_it_finds_another_way_when_a_door_closes() -> void:
	var tiles := add(new_dungeon(16)) as TileMapLayer
	var player := add_player(Vector2(12, 4) * TILE)
	var router := spawn("router", Vector2(2, 4) * TILE)
	await frames(5)
	for y: int in [3, 4]:
		tiles.set_cell(Vector2i(8, y), 0, Vector2i.ZERO)
	var nearest := INF
	for frame in 420:
		await physics_frame
		nearest = minf(nearest, router.position.distance_to(player.position))
	check(nearest < 20.0, "it came within %f" % nearest)


func test_states_signals_and_facing() -> void:
	add_player(meters(-100, 0))
	var turning := spawn("guard")
	var flipping := spawn("guard", meters(0, 2))
	var plain := spawn("guard", meters(0, 4))
	var changes := []
	turning.steering_state_changed.connect(func(from: String, to: String) -> void: changes.append(from + " " + to))
	turning.faces_forward = true
	flipping.flipped_sprite = add(Sprite2D.new(), Vector2.ZERO, flipping)
	await frames(10)
	check(turning.steering.get_state() == "wait" and turning.position == Vector2.ZERO, "it waits")
	turning.steering.send("alarm")
	flipping.steering.set_state("hunt")
	plain.steering.set_state("hunt")
	await frames(50)
	check(changes == ["wait hunt"] and turning.position.x < -100, "it hunts: %s" % [changes])
	check_near(absf(turning.rotation), PI, 0.01, "the rotation")
	check(flipping.flipped_sprite.flip_h and flipping.rotation == 0.0, "the flip")
	check(plain.transform.x == Vector2.RIGHT and plain.steering.get_facing().x < -0.99, "neither")
	await frames(20)
	check(changes == ["wait hunt", "hunt wait"], "it waits again: %s" % [changes])


func test_the_manual_moves_a_3d_body_on_the_ground() -> void:
	var body: CharacterBody3D = load("res://snippet.gd").new()
	body.player = Node3D.new()
	body.player.position = Vector3(30, 5, -40)
	level.add_child(body.player)
	level.add_child(body)
	await frames(60)
	check(body.velocity.distance_to(Vector3(1.2, 0, -1.6)) < 0.01, "its velocity is %s" % body.velocity)


# Setting a value takes a body out of its batch for a while.
func test_a_body_keeps_its_memory_in_and_out_of_a_batch() -> void:
	var ends := []
	for is_disturbed: bool in [false, true]:
		load("res://wanderer.gd")._kind.next_agent = 0
		var bodies := [spawn("wanderer"), spawn("wanderer"), spawn("wanderer")]
		for frame in 120:
			if is_disturbed:
				bodies[0].max_speed = 5.0
				if frame % 20 == 10:
					bodies[1 + frame % 40 % 3 % 2].max_acceleration = bodies[0].max_acceleration
			await physics_frame
		ends.append(bodies.map(func(body: Node2D) -> Vector2: return body.position))
		for body: Node in bodies:
			body.free()
	for i in 3:
		check_near(ends[0][i].distance_to(ends[1][i]), 0.0, 0.01, "the gap")
	check(ends[0][0].distance_to(ends[0][1]) > 10.0, "each takes its own course")


func test_bodies_keep_apart_as_simulated_and_one_that_is_paused_waits() -> void:
	add_player(meters(8, 4))
	var track := read_track("bat")
	var bats := Array(track[0]).map(func(at: Vector2) -> Node2D: return spawn("bat", at))
	for bat: CharacterBody2D in bats:
		bat.collision_layer = 0
	await frames(80)
	for i in bats.size():
		check_near(bats[i].position.distance_to(track[80][i]), 0.0, 0.1, "the gap")

	var guards := [spawn("guard"), spawn("guard")]
	for guard: Node in guards:
		guard.steering.set_state("hunt")
	await frames(10)
	guards[0].set_physics_process(false)
	await frames(100)
	check(guards[0].steering.get_state() == "hunt" and guards[1].steering.get_state() == "wait", "their states")
