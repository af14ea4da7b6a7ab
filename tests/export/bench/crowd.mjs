// Prints the nanoseconds of CPU time per agent-step of an export: crowd.mjs COUNT STEPS one|swarm
import { Steering, Swarm } from "./agent.mjs";

const [count, steps, mode] = [Number(process.argv[2]), Number(process.argv[3]), process.argv[4]];
const STEP = 1 / 60;
const scattered = () => (Math.random() - 0.5) * Math.sqrt(10 * count);

const target = { position: { x: 0, y: 0 }, velocity: { x: 3, y: 0 }, max_speed: 5, radius: 0.4 };
const world = { groups: { target: [target] } };
const swarm = new Swarm();
const agents = Array.from({ length: count }, () => ({
  position: { x: scattered(), y: scattered() },
  velocity: { x: 0.5, y: 0.5 },
  steering: mode === "one" ? new Steering() : null,
}));

function step() {
  target.position.x += target.velocity.x * STEP;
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
  for (const { position } of agents) Object.assign(position, { x: scattered(), y: scattered() });
  const start = process.cpuUsage();
  for (let i = 0; i < steps; i++) step();
  const { user, system } = process.cpuUsage(start);
  return ((user + system) * 1000) / steps / count;
}

// The best round leaves out the compiler's warm-up.
console.log(Math.min(...Array.from({ length: 20 }, round)));
