// Prints an export's nanoseconds of CPU time per agent-step. bench.py describes the arguments.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using Member = AgentSteering.Member;

public static class Crowd
{
    private const float Step = 1f / 60;

    private static void Main(string[] arguments)
    {
        int[] numbers = arguments.Skip(1).Select(int.Parse).ToArray();
        int count = numbers[0], steps = numbers[1], side = numbers[2];
        var random = new Random(1);
        Func<float> coordinate = () => (float)((random.NextDouble() - 0.5) * side);
        Func<Vector2> scattered = () => new Vector2(coordinate(), coordinate());
        Member[] targets = Enumerable.Range(0, numbers[4])
            .Select(i => new Member { Velocity = new Vector2(3, 0), MaxSpeed = 5 }).ToArray();
        var world = new AgentSteering.World { ObstaclesVersion = 1 };
        world.Groups["target"] = targets;
        world.Obstacles.AddRange(Enumerable.Range(0, numbers[3]).Select(i => scattered())
            .Select(from => AgentSteering.Obstacle.Wall(from, from + new Vector2(2, 0))));
        var swarm = new AgentSteering.Swarm();
        Member[] agents = Enumerable.Range(0, count).Select(i => new Member()).ToArray();
        var steerings = Enumerable.Range(0, arguments[0] == "one" ? count : 0)
            .Select(i => new AgentSteering()).ToArray();

        // The process's clock ticks coarsely, so a round is long. The best leaves out the warm-up.
        double best = double.MaxValue;
        for (int round = 0; round < 8; round++)
        {
            TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime, spent;
            int done = 0;
            do
            {
                Array.ForEach(agents, agent => agent.Position = scattered());
                Array.ForEach(targets, target => target.Position = scattered());
                for (int step = 0; step < steps; step++, done++)
                {
                    Array.ForEach(targets, target => target.Position.X += target.Velocity.X * Step);
                    if (steerings.Length == 0) swarm.Step(agents, world, Step);
                    for (int i = 0; i < steerings.Length; i++)
                    {
                        agents[i].Velocity = steerings[i].Step(agents[i], world, Step);
                    }
                    foreach (Member agent in agents)
                    {
                        agent.Position.X += agent.Velocity.X * Step;
                        agent.Position.Y += agent.Velocity.Y * Step;
                    }
                }
                spent = Process.GetCurrentProcess().TotalProcessorTime - start;
            }
            while (spent.TotalSeconds < 0.15);
            best = Math.Min(best, spent.TotalSeconds / done);
        }
        Console.WriteLine((long)Math.Round(best * 1e9 / count));
    }
}
