// Prints an export's nanoseconds of CPU time per agent-step. bench.py describes the arguments.
import { Steering, Swarm } from "./agent.mjs";

const mode = process.argv[2];
const [count, steps, side, wallCount, targetCount] = process.argv.slice(3).map(Number);
const STEP = 1 / 60;
const scattered = () => ({ x: (Math.random() - 0.5) * side, y: (Math.random() - 0.5) * side });
const several = (length, make) => Array.from({ length }, scattered).map(make);

const targets = several(targetCount, (position) => ({
  position,
  velocity: { x: 3, y: 0 },
  max_speed: 5,
}));
const obstacles = several(wallCount, ({ x, y }) => ({ from: { x, y }, to: { x: x + 2, y } }));
const world = { groups: { target: targets }, obstacles, obstacles_version: 1 };
const swarm = new Swarm();
const agents = several(count, (position) => ({
  position,
  velocity: { x: 0.5, y: 0.5 },
  steering: mode === "one" ? new Steering() : null,
}));

function step() {
  for (const target of targets) target.position.x += target.velocity.x * STEP;
  if (mode === "swarm") swarm.step(agents, world, STEP);
  for (let i = 0; i < count; i++) {
    const agent = agents[i];
    if (agent.steering) {
      const { x, y } = agent.steering.step(agent, world, STEP);
      agent.velocity.x = x;
      agent.velocity.y = y;
    }
    agent.position.x += agent.velocity.x * STEP;
    agent.position.y += agent.velocity.y * STEP;
  }
}

function round() {
  for (const { position } of [...agents, ...targets]) Object.assign(position, scattered());
  const start = process.cpuUsage();
  for (let i = 0; i < steps; i++) step();
  const { user, system } = process.cpuUsage(start);
  return ((user + system) * 1000) / steps / count;
}

// The best round leaves out the compiler's warm-up.
console.log(Math.min(...Array.from({ length: 20 }, round)));
