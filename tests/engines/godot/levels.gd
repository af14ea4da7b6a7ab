# The level reader, held to Godot's own physics.
extends "game.gd"

const Reader := preload("steerlab_v1.gd")


func read(mask := 1, holders := []) -> Array[Dictionary]:
	return Reader.SteerlabLevelReader.new(level, mask, holders).read()


func is_solid(obstacles: Array[Dictionary], point: Vector2) -> bool:
	for obstacle in obstacles:
		if obstacle.has("points") and Geometry2D.is_point_in_polygon(point, obstacle.points):
			return true
		if obstacle.has("at") and point.distance_to(obstacle.at) < obstacle.radius:
			return true
	return false


func is_solid_in_godot(point: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collision_mask = 1
	return not level.get_world_2d().direct_space_state.intersect_point(query, 1).is_empty()


# A point within a pixel of a surface may go either way.
func check_against_physics(area: Rect2) -> Array[Dictionary]:
	await frames(2)
	var obstacles := read()
	var counts := {true: 0, false: 0}
	for i in 1500:
		var point := area.position + area.size * Vector2(randf(), randf())
		var solid := is_solid(obstacles, point)
		var agrees := func(offset: Vector2) -> bool: return is_solid_in_godot(point + offset) == solid
		counts[solid] += 1
		check([Vector2.ZERO, Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT].any(agrees), str(point))
	check(counts[true] > 100 and counts[false] > 100, "both kinds of point: %s" % counts)
	return obstacles


func test_flipped_tiles_in_overlapping_layers_under_a_transform() -> void:
	for layer in 2:
		var tiles := new_tiles()
		for i in 120:
			var cell := Vector2i(randi_range(-7, 7), randi_range(-7, 7))
			tiles.set_cell(cell, 0, Vector2i(randi() % 4, 0), (randi() % 8) << 12)
		add(tiles).transform = Transform2D(0.3, Vector2(1.5, 1.5), 0.0, Vector2(20, 10))
	await check_against_physics(Rect2(-350, -350, 700, 700))


func test_the_older_tile_map() -> void:
	var map := TileMap.new()
	map.tile_set = new_tile_set()
	map.add_layer(1)
	for i in 80:
		map.set_cell(i % 2, Vector2i(randi() % 10, randi() % 10), 0, Vector2i(randi() % 4, 0))
	add(map)
	await check_against_physics(Rect2(0, 0, 320, 320))


func test_every_shape_under_any_transform() -> void:
	var wedge := ConvexPolygonShape2D.new()
	wedge.points = [Vector2(-30, 0), Vector2(30, -20), Vector2(10, 30)]
	var pill := CapsuleShape2D.new()
	pill.height = 80
	var shapes := [circle(20), box(Vector2(60, 25)), wedge, pill]
	for i in 30:
		var body := StaticBody2D.new()
		if i % 5 < 4:
			with_shape(body, shapes[i % 5])
		else:
			var hook := CollisionPolygon2D.new()
			hook.polygon = [Vector2(0, 0), Vector2(60, 0), Vector2(60, 15), Vector2(15, 15), Vector2(0, 60)]
			body.add_child(hook)
		body.get_child(0).transform = Transform2D(randf() * TAU, Vector2(10, 5))
		body.rotation = randf() * TAU
		body.scale = [Vector2(1.5, 1.5), Vector2(-1, 1), Vector2(2, 0.7)][i % 3]
		body.collision_layer = 2 if i == 7 else 1
		add(body, Vector2(randf(), randf()) * 400.0)
	add(with_shape(Area2D.new(), circle(150)), Vector2(200, 200))
	await check_against_physics(Rect2(0, 0, 400, 400))


func test_a_dungeon_is_few_outlines_and_its_rooms_stay_empty() -> void:
	add(new_dungeon(32))
	var corners := 0
	var obstacles := await check_against_physics(Rect2(0, 0, 33 * TILE, 33 * TILE))
	for obstacle in obstacles:
		corners += obstacle.points.size()
	# Nine crosses of 12 corners, and an outer wall with twelve stubs, cut open so as to have no hole.
	check(obstacles.size() <= 9 + 3 and corners <= 9 * 12 + 12 * 4 + 20, "%d corners" % corners)


func test_lines_and_shapes_that_cannot_be_used() -> void:
	var chain := ConcavePolygonShape2D.new()
	chain.segments = [Vector2(0, 0), Vector2(9, 0), Vector2(9, 0), Vector2(9, 9)]
	for shape: Shape2D in [SegmentShape2D.new(), chain, WorldBoundaryShape2D.new(), SeparationRayShape2D.new()]:
		add(with_shape(StaticBody2D.new(), shape), Vector2(100, 50))
	var walls := read()
	check(walls.size() == 4, "four walls")
	check(walls[0] == {"from": Vector2(100, 50), "to": Vector2(100, 60)}, "the segment")
	check(walls[2] == {"from": Vector2(109, 50), "to": Vector2(109, 59)}, "the chain")
	check(walls[3].from.y == 50 and walls[3].to.y == 50, "the boundary")
	check(walls[3].from.distance_to(walls[3].to) > 4000, "the boundary's length")


func test_listed_obstacles_count_in_any_layer_but_areas_never() -> void:
	var listed := add(with_shape(StaticBody2D.new(), circle(5)))
	listed.collision_layer = 8
	add(with_shape(Area2D.new(), circle(6)), Vector2.ZERO, listed)
	add(with_shape(StaticBody2D.new(), circle(7)))
	var radii := func(found: Array) -> Array: return found.map(func(o: Dictionary) -> float: return o.radius)
	check(radii.call(read()) == [7.0], "the mask")
	check(radii.call(read(1, [listed])) == [5.0], "the list")
	listed.add_to_group("obstacles")
	check(radii.call(read()) == [5.0, 7.0], "the node group")


func test_it_notices_each_kind_of_change_and_nothing_else() -> void:
	var tiles := add(new_dungeon(16)) as TileMapLayer
	var door := add(with_shape(AnimatableBody2D.new(), circle(9)), Vector2(100, 100))
	door.sync_to_physics = false
	var reader := Reader.SteerlabLevelReader.new(level, 1, [])
	reader.watch(self)
	var obstacles := reader.read()
	var crate := with_shape(StaticBody2D.new(), circle(9))
	for change: Array in [
		[func() -> void: tiles.set_cell(Vector2i(5, 5), 0, Vector2i.ZERO), Vector2(170, 170), true],
		[func() -> void: tiles.erase_cell(Vector2i(5, 5)), Vector2(170, 170), false],
		[func() -> void: door.position.x = 60, Vector2(60, 100), true],
		[func() -> void: door.get_child(0).disabled = true, Vector2(60, 100), false],
		[func() -> void: add(crate, Vector2(200, 60)), Vector2(200, 60), true],
		[func() -> void: crate.free(), Vector2(200, 60), false],
	]:
		check(is_solid(obstacles, change[1]) != change[2], "before %s" % [change])
		change[0].call()
		for frame in 30:
			await physics_frame
			if reader.has_changed():
				check(frame < 15, "a change that nobody made")
				obstacles = reader.read()
		check(is_solid(obstacles, change[1]) == change[2], "after %s" % [change])
