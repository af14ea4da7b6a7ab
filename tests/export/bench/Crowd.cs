// Prints the nanoseconds of CPU time per agent-step of an export: Crowd COUNT STEPS one|swarm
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
        int count = int.Parse(arguments[0]), steps = int.Parse(arguments[1]);
        var random = new Random(1);
        Func<float> scattered = () => (float)((random.NextDouble() - 0.5) * Math.Sqrt(10.0 * count));
        var target = new Member { Velocity = new Vector2(3, 0), MaxSpeed = 5 };
        var world = new AgentSteering.World();
        world.Groups["target"] = new[] { target };
        var swarm = new AgentSteering.Swarm();
        Member[] agents = Enumerable.Range(0, count).Select(i => new Member()).ToArray();
        var steerings = Enumerable.Range(0, arguments[2] == "one" ? count : 0)
            .Select(i => new AgentSteering()).ToArray();

        // The process's clock ticks coarsely, so a round is long. The best leaves out the warm-up.
        double best = double.MaxValue;
        for (int round = 0; round < 4; round++)
        {
            TimeSpan start = Process.GetCurrentProcess().TotalProcessorTime, spent;
            int done = 0;
            do
            {
                Array.ForEach(agents, agent => agent.Position = new Vector2(scattered(), scattered()));
                for (int step = 0; step < steps; step++, done++)
                {
                    target.Position += target.Velocity * Step;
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
