# Replays script.txt through exported GDScript. recording.py describes the script.
extends SceneTree

const Runtime := preload("steerlab_v1.gd")

var lines := FileAccess.get_file_as_string("res://script.txt").split("\n")
var next_line := 0
var modules := []
var heard := {}


func _init() -> void:
	for name in FileAccess.get_file_as_string("res://modules.txt").split("\n", false):
		modules.append(load("res://" + name))
	for _recording in whole():
		run_recording()
	quit()


func text() -> String:
	next_line += 1
	return lines[next_line - 1]


func number() -> float:
	return float(text())


func whole() -> int:
	return int(text())


func vectors(count: int) -> PackedVector2Array:
	var result := PackedVector2Array()
	for _i in count:
		var x := number()
		result.append(Vector2(x, number()))
	return result


func read_scenery() -> Dictionary:
	var edges: String = ["open", "wrap", "walls"][whole()]
	var box := vectors(2)
	var bounds := {"edges": edges, "size": box[0], "center": box[1]}
	var world := {"world": bounds, "obstacles": [], "paths": [], "groups": {}}
	for _i in whole():
		var ends := vectors(2)
		var radius := number()
		var wall := {"from": ends[0], "to": ends[1]}
		world.obstacles.append({"at": ends[0], "radius": radius} if radius > 0 else wall)
	for _i in whole():
		world.obstacles.append({"points": vectors(whole())})
	for _i in whole():
		var path := {"name": text()}
		path.loop = whole() == 1
		path.points = vectors(whole())
		world.paths.append(path)
	return world


func run_recording() -> void:
	var world := read_scenery()
	var groups := []
	var total := 0
	for _i in whole():
		var group := {"name": text(), "first": total}
		group.count = whole()
		group.max_speed = number()
		group.radius = number()
		group.solid = whole() == 1
		groups.append(group)
		total += group.count
	var steps := []
	for _i in whole():
		var step := {"dt": number(), "positions": PackedVector2Array(), "velocities": PackedVector2Array()}
		step.input = vectors(1)[0]
		for _agent in total:
			step.positions.append_array(vectors(1))
			step.velocities.append_array(vectors(1))
		steps.append(step)
	for _job in whole():
		var job := {"module": modules[whole()], "events": []}
		job.group = groups[whole()]
		for key in ["agent", "seed", "closed_loop", "shuffles"]:
			job[key] = whole()
		for _event in whole():
			var event := [whole()]
			event += [text(), text(), text()]
			job.events.append(event + [number()])
		print((run_swarm if job.agent < 0 else run_one).call(job, world, groups, steps))


# Returns the problem, if any. `target` holds a swarm's agent.
func act(subject, job: Dictionary, step: int, target: Array) -> String:
	var problem := ""
	for event in job.events.filter(func(each): return each[0] == step):
		var point := Vector2(event[4], event[4])
		match event[1]:
			"load":
				var json := JSON.new()
				json.parse(FileAccess.get_file_as_string(event[2]))
				problem += subject.tuning.load_preset(json.data)
			"variant":
				problem += subject.tuning.set_variant(event[2])
			"set":
				subject.tuning.set_value(event[2], event[3], event[4])
			"aim":
				subject.tuning.set_value(event[2], "target", point)
			"send", "force":
				subject.callv("send" if event[1] == "send" else "set_state", target + [event[2]])
			"home", "waypoint":
				subject.callv("set_" + event[1], target + [point])
	return problem


func row(velocity: Vector2, position: Vector2, facing: Vector2, index: int, state: String) -> String:
	var numbers := [velocity.x, velocity.y, position.x, position.y, facing.x, facing.y]
	return "v %.9f %.9f %.9f %.9f %.6f %.6f %d %s\n" % (numbers + [int(heard.has(index)), state])


func run_one(job: Dictionary, world: Dictionary, groups: Array, steps: Array) -> String:
	var steering = job.module.new(null, {"agent": job.agent, "seed": job.seed})
	steering.state_changed.connect(func(_from, _to): heard[0] = true)
	steering.get_facing()
	Runtime.SteerlabSteering._worlds.clear()  # An earlier job's searches would make its routes come sooner.
	var members := []
	for group in groups:
		world.groups[group.name] = []
		for id in group.count:
			members.append({"id": id, "max_speed": group.max_speed, "radius": group.radius})
			members[-1].solid = group.solid
			world.groups[group.name].append(members[-1])
	var own_index: int = job.group.first + job.agent
	var own: Dictionary = members[own_index]
	var output := ""
	for step in steps.size():
		var frame: Dictionary = steps[step]
		for i in members.size():
			if not (job.closed_loop and step > 0 and i == own_index):
				members[i].position = frame.positions[i]
				members[i].velocity = frame.velocities[i]
		var problem := act(steering, job, step, [])
		if problem:
			return "error " + problem
		world.input = frame.input
		heard.clear()
		own.velocity = steering.step(own, world, frame.dt)
		own.position += own.velocity * frame.dt
		output += row(own.velocity, own.position, steering.get_facing(), 0, steering.get_state())
	return output + "end 0"


func run_swarm(job: Dictionary, scenery: Dictionary, groups: Array, steps: Array) -> String:
	var swarm = job.module.new_swarm({"seed": job.seed})
	var world := Runtime.SteerlabWorld.new()
	world.set_obstacles(scenery.obstacles)
	world.set_bounds(scenery.world.edges, scenery.world["size"], scenery.world.center)
	for path in scenery.paths:
		world.set_path(path.name, path.points, path.loop)
	swarm.state_changed.connect(func(index, _from, _to): heard[index] = true)
	var order := range(job.group.count)
	swarm.set_members(order)
	swarm.get_facing(0)
	var output := ""
	for step in steps.size():
		var frame: Dictionary = steps[step]
		if job.shuffles and step > 0:
			order.reverse()
			swarm.set_members(order)
		for group in groups:
			var end: int = group.first + group.count
			var positions: PackedVector2Array = frame.positions.slice(group.first, end)
			var velocities: PackedVector2Array = frame.velocities.slice(group.first, end)
			var none := PackedVector2Array()
			world.set_group(group.name, positions, velocities, group.max_speed, group.radius, none, group.solid)
		for i in order.size():
			swarm.positions[i] = frame.positions[job.group.first + order[i]]
			swarm.velocities[i] = frame.velocities[job.group.first + order[i]]
			act(swarm, job, step, [i])
		world.input = frame.input
		heard.clear()
		swarm.step_in(world, frame.dt)
		var wanted: PackedVector2Array = swarm.velocities.duplicate()
		swarm.move(world, frame.dt)
		for i in order:
			output += row(wanted[i], swarm.positions[i], swarm.get_facing(i), i, swarm.get_state(i))
	return output + "end 0"
