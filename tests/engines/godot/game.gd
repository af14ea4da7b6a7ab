# What the games of the tests share. Each method named test_... runs in an empty level.
extends SceneTree

const TILE := 32

var level: Node2D


func _initialize() -> void:
	await physics_frame
	var chosen := OS.get_cmdline_user_args()
	for method: Dictionary in get_method_list():
		if method.name.begins_with("test_") and (chosen.is_empty() or method.name in chosen):
			var viewport := SubViewport.new()
			level = Node2D.new()
			viewport.add_child(level)
			root.add_child(viewport)
			seed(1)
			print("begin ", method.name)
			await call(method.name)
			print("end ", method.name)
			viewport.free()
	quit()


func check(holds: bool, what: String) -> void:
	if not holds:
		print("FAILED: ", what)


func check_near(value: float, expected: float, tolerance: float, what: String) -> void:
	check(absf(value - expected) <= tolerance, "%s is %f, not %f" % [what, value, expected])


func frames(count: int) -> void:
	for i in count:
		await physics_frame


func add(node: Node2D, at := Vector2.ZERO, parent: Node = level) -> Node2D:
	node.position = at
	parent.add_child(node)
	return node


func with_shape(body: Node2D, shape: Shape2D) -> Node2D:
	var collider := CollisionShape2D.new()
	collider.shape = shape
	body.add_child(collider)
	return body


func circle(radius: float) -> Shape2D:
	var shape := CircleShape2D.new()
	shape.radius = radius
	return shape


func box(size: Vector2) -> Shape2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return shape


# Tile 0 is a block, 1 a slope, 2 a ledge and 3 a floor.
static func new_tile_set() -> TileSet:
	var tile_set := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	tile_set.tile_size = Vector2i(TILE, TILE)
	tile_set.add_physics_layer()
	tile_set.add_source(atlas, 0)
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_L8))
	var outlines := [
		[Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)],
		[Vector2(-16, -4), Vector2(16, 16), Vector2(-16, 16)],
		[Vector2(-16, 0), Vector2(6, 0), Vector2(6, 16), Vector2(-16, 16)],
		[],
	]
	for i in outlines.size():
		atlas.create_tile(Vector2i(i, 0))
		if outlines[i]:
			var data := atlas.get_tile_data(Vector2i(i, 0), 0)
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, 0, outlines[i])
	return tile_set


static func new_tiles() -> TileMapLayer:
	var tiles := TileMapLayer.new()
	tiles.tile_set = new_tile_set()
	return tiles


# Rooms of 8 by 8 tiles, with a door of two tiles in each inner wall.
static func new_dungeon(side: int) -> TileMapLayer:
	var tiles := new_tiles()
	for y in side + 1:
		for x in side + 1:
			var is_outer := x % side == 0 or y % side == 0
			var is_wall := (x % 8 == 0 or y % 8 == 0) and not (x % 8 in [3, 4] or y % 8 in [3, 4])
			tiles.set_cell(Vector2i(x, y), 0, Vector2i(0 if is_outer or is_wall else 3, 0))
	return tiles


# Meters with y up, as pixels.
func meters(x: float, y: float) -> Vector2:
	return Vector2(x, -y) * 50.0


func read_track(group: String) -> Array[PackedVector2Array]:
	var steps: Array[PackedVector2Array] = []
	for line in FileAccess.get_file_as_string("res://%s.track" % group).split("\n"):
		var numbers := line.split_floats(" ")
		steps.append(PackedVector2Array())
		for i in range(0, numbers.size(), 2):
			steps[-1].append(meters(numbers[i], numbers[i + 1]))
	return steps


func spawn(group: String, at := Vector2.ZERO, parent: Node = level) -> CharacterBody2D:
	var body: CharacterBody2D = load("res://%s_body.gd" % group).new()
	return add(with_shape(body, circle(20)), at, parent)


func add_player(at: Vector2, player := Node2D.new()) -> Node2D:
	player.add_to_group("player")
	return add(player, at)


func add_wall() -> Node2D:
	return add(with_shape(StaticBody2D.new(), box(Vector2(50, 2000))), meters(3.5, 0))
