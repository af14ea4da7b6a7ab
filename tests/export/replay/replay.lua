-- Replays script.txt through exported Lua. recording.py describes the script.
local modules = {}
for name in io.lines("modules.txt") do
  local stem = name:sub(1, -5)
  modules[#modules + 1] = stem:find("[.?;]") and dofile(name) or require(stem)
end

local text = io.lines("script.txt")
local function number() return tonumber(text()) end
local function pair() return { number(), number() } end
local function vector() return { x = number(), y = number() } end

local function several(read, count)
  local items = {}
  for i = 1, count or number() do
    items[i] = read()
  end
  return items
end

local function read_file(name)
  local file = assert(io.open(name, "rb"))
  local contents = file:read("*a")
  file:close()
  return contents
end

local function run_job(scenery, members, steps)
  local module, group = modules[number() + 1], members.by_group[number() + 1]
  local agent, seed, closed_loop, shuffles = number(), number(), number() == 1, number() == 1
  local events = several(function() return { number(), text(), text(), text(), number() } end)

  local world = { world = scenery.world, paths = scenery.paths, groups = scenery.groups }
  world.obstacles = {}
  for i, obstacle in ipairs(scenery.obstacles) do
    world.obstacles[i] = obstacle
  end
  local own, reversed = agent < 0 and group or { group[agent + 1] }, {}
  local subject = agent < 0 and module.new_swarm(nil, { seed = seed })
    or module.new(nil, { seed = seed, agent = agent })
  subject.on_state_change = function(first) (agent < 0 and first or own[1]).has_heard = true end
  local function of(member, method, ...)
    if agent < 0 then
      return subject[method](subject, member, ...)
    end
    return subject[method](subject, ...)
  end
  local function act(member, verb, name, key, value)
    if verb == "load" then subject:load(read_file(name)) end
    if verb == "variant" then subject:set_variant(name) end
    if verb == "set" then subject:set_value(name, key, value) end
    if verb == "aim" then subject:set_target(name, { x = value, y = value }) end
    if verb == "send" then of(member, "send", name) end
    if verb == "force" then of(member, "set_state", name) end
    if verb == "home" then of(member, "set_home", { value, value }) end
    if verb == "waypoint" then of(member, "set_waypoint", { value, value }) end
  end
  for i, member in ipairs(own) do
    reversed[#own + 1 - i] = member
    of(member, "get_facing")
  end

  local output = {}
  for step, frame in ipairs(steps) do
    for i, member in ipairs(members) do
      member.has_heard = false
      if not (closed_loop and step > 1 and member == own[1]) then
        local motion = frame.motions[i]
        member.position.x, member.position.y = motion[1], motion[2]
        member.velocity.x, member.velocity.y = motion[3], motion[4]
      end
    end
    for _, event in ipairs(events) do
      for _, member in ipairs(event[1] == step - 1 and own or {}) do
        act(member, event[2], event[3], event[4], event[5])
      end
    end
    world.input = frame.input
    local listed, velocities = shuffles and step % 2 == 0 and reversed or own, {}
    if agent < 0 then
      subject:step(listed, world, frame.dt)
    else
      own[1].velocity = subject:step(own[1], world, frame.dt)
      own[1].position.x = own[1].position.x + own[1].velocity.x * frame.dt
      own[1].position.y = own[1].position.y + own[1].velocity.y * frame.dt
    end
    for i, member in ipairs(own) do
      velocities[i] = ("%.12g %.12g"):format(member.velocity.x, member.velocity.y)
    end
    if agent < 0 then
      subject:move(listed, world, frame.dt)
    end
    for i, member in ipairs(own) do
      local facing, position = of(member, "get_facing"), member.position
      output[#output + 1] = ("v %s %.12g %.12g %.9g %.9g %d %s\n"):format(
        velocities[i], position.x, position.y, facing.x, facing.y,
        member.has_heard and 1 or 0, of(member, "get_state")
      )
    end
  end
  return table.concat(output) .. "end 0"
end

several(function()
  local edges = ({ "open", "wrap", "walls" })[number() + 1]
  local scenery = { world = { edges = edges, size = pair(), center = pair() }, groups = {} }
  scenery.obstacles = several(function()
    local from, to, radius = pair(), pair(), number()
    return radius > 0 and { at = from, radius = radius } or { from = from, to = to }
  end)
  several(function() table.insert(scenery.obstacles, { points = several(pair) }) end)
  scenery.paths = several(function()
    return { name = text(), loop = number() == 1, points = several(pair) }
  end)
  local members = {}
  members.by_group = several(function()
    local name, count, max_speed, radius, solid = text(), number(), number(), number(), number()
    local group = several(function()
      local member = { position = {}, velocity = {}, max_speed = max_speed, radius = radius }
      members[#members + 1], member.solid = member, solid == 1
      return member
    end, count)
    -- Games also keep a group by its members' names, or as a set.
    scenery.groups[name] = count > 0 and group or nil
    if count == 1 then
      scenery.groups[name] = #members % 2 == 0 and { hero = group[1] } or { [group[1]] = true }
    end
    return group
  end)
  local steps = several(function()
    local frame = { dt = number(), input = vector() }
    frame.motions = several(function() return several(number, 4) end, #members)
    return frame
  end)
  several(function()
    local is_done, output = pcall(run_job, scenery, members, steps)
    print(is_done and output or "error " .. output)
  end)
end)
