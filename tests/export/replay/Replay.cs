// Replays script.txt through exported C#. recording.py describes the script.

// A game's own types, which exported code must not take for those of the library.
public class Path { }
public class File { }
public class Action { }
public class Math { }
public class Vector2 { }
public class List<T> { }
public class Preset { }
public class Kernel { }

namespace Tests
{
    using System;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Numerics;
    using System.Text;
    using SteerlabV1;
    using Member = SteerlabV1.Steering.Member;

    public sealed class Replay
    {
        private static readonly StreamReader Script = new StreamReader("script.txt");

        private readonly int edges = Whole();
        private readonly Vector2 size = Vector(), center = Vector();
        private readonly Steering.Obstacle[] obstacles =
            Several(() => new Steering.Obstacle { From = Vector(), To = Vector(), Radius = Number() })
            .Concat(Several(() => Steering.Obstacle.Polygon(Several(Vector)))).ToArray();
        private readonly Tuple<string, bool, Vector2[]>[] paths =
            Several(() => Tuple.Create(Text(), Whole() == 1, Several(Vector)));
        private readonly Tuple<string, Member[]>[] groups = Several(() => Tuple.Create(Text(), Members()));
        private readonly Member[] members;
        private readonly Tuple<float, Vector2[]>[] steps; // The input, then positions and velocities.

        private Replay()
        {
            members = groups.SelectMany(group => group.Item2).ToArray();
            steps = Several(() => Tuple.Create(Number(), Several(Vector, 1 + 2 * members.Length)));
        }

        private static string Text() => Script.ReadLine() ?? "";

        private static int Whole() => int.Parse(Text());

        private static float Number() => (float)double.Parse(Text(), CultureInfo.InvariantCulture);

        private static Vector2 Vector() => new Vector2(Number(), Number());

        private static T[] Several<T>(Func<T> read, int count = -1) =>
            Enumerable.Range(0, count < 0 ? Whole() : count).Select(i => read()).ToArray();

        private static Member[] Members()
        {
            int count = Whole();
            float maxSpeed = Number(), radius = Number();
            bool solid = Whole() == 1;
            return Several(() => new Member { MaxSpeed = maxSpeed, Radius = radius, Solid = solid }, count);
        }

        private static T Call<T>(string module, string method, params object[] arguments)
        {
            try
            {
                return new[] { Type.GetType(module)?.GetMethod(method)?.Invoke(null, arguments) }.OfType<T>().Single();
            }
            catch (System.Reflection.TargetInvocationException error)
            {
                throw error.InnerException ?? error;
            }
        }

        private static void Act(string module, Tuning subject, Member member, Tuple<int, string, string, string, float> what)
        {
            var one = subject as Steering;
            var swarm = subject as Swarm;
            string verb = what.Item2, name = what.Item3;
            var point = new Vector2(what.Item5, what.Item5);
            if (verb == "load") subject.Load(Call<Preset>(module, "Parse", File.ReadAllText(name)));
            if (verb == "variant") subject.SetVariant(name);
            if (verb == "set") subject.SetValue(name, what.Item4, what.Item5);
            if (verb == "aim") subject.SetTarget(name, point);
            if (verb == "send") { one?.Send(name); swarm?.Send(member, name); }
            if (verb == "force") { one?.SetState(name); swarm?.SetState(member, name); }
            if (verb == "home") { if (one != null) one.Home = point; swarm?.SetHome(member, point); }
            if (verb == "waypoint") { one?.SetWaypoint(point); swarm?.SetWaypoint(member, point); }
        }

        private Steering.World NewWorld()
        {
            var world = new Steering.World { Center = center };
            world.WalledSize = edges == 2 ? size : (Vector2?)null;
            world.WrappedSize = edges == 1 ? size : (Vector2?)null;
            world.Obstacles.AddRange(obstacles);
            foreach (var path in paths)
            {
                world.Paths[path.Item1] = new Steering.Path { Loop = path.Item2 };
                world.Paths[path.Item1].Points.AddRange(path.Item3);
            }
            foreach (var group in groups.Where(group => group.Item2.Length > 0))
            {
                world.Groups[group.Item1] = group.Item2;
            }
            return world;
        }

        private string RunJob(string[] modules)
        {
            string module = modules[Whole()];
            Member[] group = groups[Whole()].Item2;
            int agent = Whole(), seed = Whole();
            bool closedLoop = Whole() == 1, shuffles = Whole() == 1;
            var events = Several(() => Tuple.Create(Whole(), Text(), Text(), Text(), Number()));
            Member[] own = agent < 0 ? group : new[] { group[agent] }, reversed = Enumerable.Reverse(own).ToArray();
            Tuning subject = Call<Tuning>(module, "Create", seed, agent);
            var one = subject as Steering;
            var swarm = subject as Swarm;
            var heard = new bool[own.Length];
            var velocities = new Vector2[own.Length];
            if (one != null) one.StateChanged += (from, to) => heard[0] = true;
            if (swarm != null) swarm.StateChanged += (member, from, to) => heard[Array.IndexOf(own, member)] = true;
            Func<Member, Vector2> facing = member => one?.Facing ?? swarm?.GetFacing(member) ?? Vector2.Zero;
            facing(own[0]);

            Steering.World world = NewWorld();
            var output = new StringBuilder();
            long allocated = 0;
            for (int step = 0; step < steps.Length; step++)
            {
                float dt = steps[step].Item1;
                Vector2[] vectors = steps[step].Item2;
                for (int i = 0; i < members.Length; i++)
                {
                    if (!(closedLoop && step > 0 && members[i] == own[0]))
                    {
                        members[i].Position = vectors[1 + 2 * i];
                        members[i].Velocity = vectors[2 + 2 * i];
                    }
                }
                foreach (var what in events.Where(each => each.Item1 == step))
                {
                    Array.ForEach(own, member => Act(module, subject, member, what));
                }
                world.Input = vectors[0];
                Array.Clear(heard, 0, heard.Length);
                Member[] listed = shuffles && step % 2 == 1 ? reversed : own;

                long before = GC.GetAllocatedBytesForCurrentThread();
                if (one != null)
                {
                    if (agent % 2 == 1) world.Snapshot();
                    own[0].Velocity = one.Step(own[0], world, dt);
                    own[0].Position += own[0].Velocity * dt;
                }
                swarm?.Step(listed, world, dt);
                for (int i = 0; i < own.Length; i++) velocities[i] = own[i].Velocity;
                swarm?.Move(listed, world, dt);
                allocated += GC.GetAllocatedBytesForCurrentThread() > before ? 1 : 0;

                for (int i = 0; i < own.Length; i++)
                {
                    Vector2 v = velocities[i], at = own[i].Position, way = facing(own[i]);
                    string state = one?.State ?? swarm?.GetState(own[i]) ?? "";
                    output.Append(FormattableString.Invariant(
                        $"v {v.X:R} {v.Y:R} {at.X:R} {at.Y:R} {way.X} {way.Y} {(heard[i] ? 1 : 0)} {state}\n"));
                }
            }
            return output + "end " + allocated;
        }

        private static void Main()
        {
            CultureInfo.CurrentCulture = new CultureInfo("de-DE"); // It has a decimal comma.
            Console.OutputEncoding = new UTF8Encoding(false);
            string[] modules = File.ReadAllLines("modules.txt");
            for (int recordings = Whole(); recordings > 0; recordings--)
            {
                var replay = new Replay();
                for (int jobs = Whole(); jobs > 0; jobs--)
                {
                    try
                    {
                        Console.WriteLine(replay.RunJob(modules));
                    }
                    catch (Exception error) when (error is FormatException || error.GetType() == typeof(ArgumentException))
                    {
                        Console.WriteLine($"error {error.Message} {error.GetType().Name}");
                    }
                }
            }
        }
    }
}
