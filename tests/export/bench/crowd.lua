-- Prints an export's nanoseconds of CPU time per agent-step. bench.py describes the arguments.
local crowd = require("agent")
local mode, count, steps, side = arg[1], tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4])
local STEP = 1 / 60

local function scattered()
  return { x = (math.random() - 0.5) * side, y = (math.random() - 0.5) * side }
end

local swarm, agents, walls, targets = crowd.new_swarm(), {}, {}, {}
local world = { groups = { target = targets }, obstacles = walls, obstacles_version = 1 }
for i = 1, count do
  agents[i] = { velocity = { x = 0, y = 0 }, steering = mode == "one" and crowd.new() }
end
for i = 1, tonumber(arg[5]) do
  local from = scattered()
  walls[i] = { from = from, to = { x = from.x + 2, y = from.y } }
end
for i = 1, tonumber(arg[6]) do
  targets[i] = { velocity = { x = 3, y = 0 }, max_speed = 5 }
end

local best = math.huge
for _ = 1, 3 do
  for _, members in ipairs({ agents, targets }) do
    for _, member in ipairs(members) do
      member.position = scattered()
    end
  end
  local start = os.clock()
  for _ = 1, steps do
    for _, target in ipairs(targets) do
      target.position.x = target.position.x + target.velocity.x * STEP
    end
    if mode == "swarm" then
      swarm:step(agents, world, STEP)
    end
    for _, agent in ipairs(agents) do
      agent.velocity = agent.steering and agent.steering:step(agent, world, STEP) or agent.velocity
      agent.position.x = agent.position.x + agent.velocity.x * STEP
      agent.position.y = agent.position.y + agent.velocity.y * STEP
    end
  end
  best = math.min(best, os.clock() - start)
end
print(best * 1e9 / steps / count)
