-- Prints the nanoseconds of CPU time per agent-step of an export: crowd.lua COUNT STEPS one|swarm
local crowd = require("agent")
local count, steps, mode = tonumber(arg[1]), tonumber(arg[2]), arg[3]
local STEP = 1 / 60

local function scattered()
  return (math.random() - 0.5) * math.sqrt(10 * count)
end

local target = { position = { x = 0, y = 0 }, velocity = { x = 3, y = 0 }, max_speed = 5 }
local world, swarm, agents = { groups = { target = { target } } }, crowd.new_swarm(), {}
for i = 1, count do
  agents[i] = { velocity = { x = 0, y = 0 }, steering = mode == "one" and crowd.new() }
end

local best = math.huge
for _ = 1, 3 do
  for _, agent in ipairs(agents) do
    agent.position = { x = scattered(), y = scattered() }
  end
  local start = os.clock()
  for _ = 1, steps do
    target.position.x = target.position.x + target.velocity.x * STEP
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
