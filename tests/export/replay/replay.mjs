// Replays script.txt through exported JavaScript. recording.py describes the script.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const linesOf = (name) => readFileSync(name, "utf8").split("\n").slice(0, -1);
const modules = await Promise.all(linesOf("modules.txt").map((n) => import(pathToFileURL(n))));
const lines = linesOf("script.txt").values();
const text = () => lines.next().value;
const number = () => Number(text());
const several = (read, count = number()) => Array.from({ length: count }, read);
const pair = () => [number(), number()];
const vector = () => ({ x: number(), y: number() });

function readObstacle() {
  const [from, to, radius] = [pair(), pair(), number()];
  return radius > 0 ? { at: from, radius } : { from, to };
}

// `target` is the agent, as the first argument of a swarm's method.
function act(subject, [verb, name, key, value], ...target) {
  if (verb === "load") subject.load(JSON.parse(readFileSync(name, "utf8")));
  if (verb === "variant") subject.setVariant(name);
  if (verb === "set") subject.setValue(name, key, value);
  if (verb === "aim") subject.setTarget(name, { x: value, y: value });
  if (verb === "send") subject.send(...target, name);
  if (verb === "force") subject.setState(...target, name);
  if (verb === "home") subject.setHome(...target, [value, value]);
  if (verb === "waypoint") subject.setWaypoint(...target, [value, value]);
}

function runJob(scenery, groups, steps) {
  const { Steering, Swarm } = modules[number()];
  const [group, agent, seed, closedLoop, shuffles] = several(number, 5);
  const events = several(() => [number(), [text(), text(), text(), number()]]);

  // A game changes its objects in place. A lone agent is a copy here, known by its id.
  const members = groups.map(({ count, ...body }) =>
    several((_, id) => ({ id, position: {}, velocity: {}, ...body }), count),
  );
  const present = groups.map(({ name }, i) => [name, members[i]]).filter(([, all]) => all.length);
  const world = { ...scenery, groups: Object.fromEntries(present) };
  world.obstacles = [...scenery.obstacles];
  const own = agent < 0 ? members[group] : [{ ...members[group][agent] }];
  const subject = agent < 0 ? new Swarm(null, { seed }) : new Steering(null, { seed, agent });
  const heard = new Set();
  subject.onStateChange = (first) => heard.add(agent < 0 ? first : own[0]);
  own.forEach((each) => (agent < 0 ? subject.getFacing(each) : subject.facing));

  const output = steps.map(({ dt, input, motions }, step) => {
    members.flat().forEach((member, i) => {
      if (closedLoop && step > 0 && member === members[group][agent]) return;
      Object.assign(member.position, motions[i].position);
      Object.assign(member.velocity, motions[i].velocity);
    });
    for (const [, event] of events.filter(([when]) => when === step)) {
      own.forEach((each) => act(subject, event, ...(agent < 0 ? [each] : [])));
    }
    heard.clear();
    const listed = shuffles && step % 2 ? [...own].reverse() : own;
    if (agent < 0) subject.step(listed, { ...world, input }, dt);
    else Object.assign(own[0].velocity, subject.step(own[0], { ...world, input }, dt));
    const velocities = own.map(({ velocity }) => `${velocity.x} ${velocity.y}`);
    if (agent < 0) subject.move(listed, world, dt);
    else ["x", "y"].forEach((axis) => (own[0].position[axis] += own[0].velocity[axis] * dt));
    return own.map((each, i) => {
      const { x, y } = agent < 0 ? subject.getFacing(each) : subject.facing;
      const state = agent < 0 ? subject.getState(each) : subject.state;
      const place = `${each.position.x} ${each.position.y}`;
      return `v ${velocities[i]} ${place} ${x} ${y} ${Number(heard.has(each))} ${state}\n`;
    });
  });
  return output.flat().join("") + "end 0";
}

several(() => {
  const scenery = {
    world: { edges: ["open", "wrap", "walls"][number()], size: pair(), center: pair() },
    obstacles: [...several(readObstacle), ...several(() => ({ points: several(pair) }))],
    paths: several(() => ({ name: text(), loop: number() === 1, points: several(pair) })),
  };
  const groups = several(() => ({
    name: text(),
    count: number(),
    max_speed: number(),
    radius: number(),
    solid: number() === 1,
  }));
  const agents = groups.reduce((sum, { count }) => sum + count, 0);
  const steps = several(() => ({
    dt: number(),
    input: vector(),
    motions: several(() => ({ position: vector(), velocity: vector() }), agents),
  }));
  several(() => {
    try {
      console.log(runJob(scenery, groups, steps));
    } catch (error) {
      console.log(`error ${error.message}`);
    }
  });
});
