// Games for the stand-in of Unity. Each method named Test... is one Play.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using UnityEngine;

// What a game may well call its own classes.
public class Steering { }
public class Path { }
public class File { }
public class Action { }
public class Agent { }
public class Obstacle { }
public class Level { }
public class Settings { }
public class Character { }
public class Chaser { }

public static class Game
{
    private static void Main(string[] chosen)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        foreach (MethodInfo test in typeof(Game).GetMethods().Where(method => method.Name.StartsWith("Test")))
        {
            if (chosen.Length > 0 && !chosen.Contains(test.Name)) continue;
            Player.Restart();
            Console.WriteLine("begin " + test.Name);
            test.Invoke(null, null);
            Console.WriteLine("end " + test.Name);
        }
    }

    private static void Check(bool holds, string what)
    {
        if (!holds) Console.WriteLine("FAILED: " + what);
    }

    private static void CheckNear(double value, double expected, double tolerance, string what) =>
        Check(Math.Abs(value - expected) <= tolerance, $"{what} is {value}, not {expected}");

    private static Vector3 At(float x, float y) => new Vector3(x, y, 0f);

    private static T Add<T>(Vector3 at = new Vector3()) where T : Component, new()
    {
        var thing = new GameObject();
        thing.transform.position = at;
        return thing.GetComponent<T>() ?? thing.AddComponent<T>();
    }

    private static Transform AddPlayer(Vector3 at)
    {
        var player = Add<Transform>(at);
        player.gameObject.tag = "Player";
        return player;
    }

    private static Collider2D AddBox(float left, float bottom, float right, float top)
    {
        var box = Add<Collider2D>(At(left, bottom));
        float width = right - left, height = top - bottom;
        box.Type = PhysicsShapeType2D.Polygon;
        box.Radius = 0f;
        box.Vertices = new Vector2[] { At(0f, 0f), At(width, 0f), At(width, height), At(0f, height) };
        return box;
    }

    private static float[][] Track(string group) => System.IO.File.ReadAllLines(group + ".track")
        .Select(line => line.Split(' ').Select(float.Parse).ToArray()).ToArray();

    private static void Reload(string from)
    {
        System.IO.File.Copy(from, ChaserAgent.PresetPath, true);
        System.Threading.Thread.Sleep(120); // Longer than an agent waits between looks at the file.
        Player.Run(60);
    }

    public static void TestEachPlaneAndMovementMovesAsSimulated()
    {
        float[] end = Track("chaser")[120];
        foreach (string mover in new[] { "Transform", "Rigidbody", "Kinematic", "Rigidbody2D", "Kinematic2D", "Pixels" })
        {
            Player.Restart();
            bool isFlat = mover != "Rigidbody" && mover != "Kinematic";
            Func<float, float, Vector3> place = (x, y) => isFlat ? At(x, y) : new Vector3(x, 0f, y);
            AddPlayer(place(20f, 3f)).gameObject.AddComponent<Rigidbody>().Motion = place(0f, 3f);
            var agent = mover == "Pixels" ? (SteerlabV1Unity.Agent)Add<PixelsAgent>() : Add<ChaserAgent>();
            if (!isFlat) agent.gameObject.AddComponent<Rigidbody>().isKinematic = mover == "Kinematic";
            if (mover.EndsWith("2D"))
            {
                var type = mover == "Kinematic2D" ? RigidbodyType2D.Kinematic : RigidbodyType2D.Dynamic;
                agent.gameObject.AddComponent<Rigidbody2D>().bodyType = type;
            }
            agent.plane = isFlat ? ChaserAgent.MovementPlane.XY : ChaserAgent.MovementPlane.XZ;
            agent.movement = mover == "Transform" ? ChaserAgent.Movement.Transform : ChaserAgent.Movement.Rigidbody;
            agent.facesForward = true;
            Player.Run(120);
            // An agent that moves in Update sees the player one physics step on.
            double tolerance = mover == "Transform" || mover == "Pixels" ? 0.01 : 0.001;
            CheckNear((agent.transform.position - place(end[0], end[1])).magnitude, 0, tolerance, mover + "'s gap");
            Vector3 turn = agent.transform.rotation.Degrees, v = agent.Velocity;
            double course = isFlat ? Math.Atan2(v.y, v.x) : Math.Atan2(v.x, v.z);
            CheckNear(isFlat ? turn.z : turn.y, course * 180 / Math.PI, 0.5, mover + "'s rotation");
        }
    }

    public static void TestATargetIsLedSteadilyWhereverItMovesAtAnyRate()
    {
        foreach (float rate in new[] { 25f, 144f })
        foreach (bool movesFixed in new[] { false, true })
        {
            Player.Restart();
            Transform player = AddPlayer(At(2000f, 0f));
            System.Action move = () => player.position += At(0f, 300f * Time.deltaTime);
            if (movesFixed) Player.OnFixedUpdate = move;
            else Player.OnUpdate = move;
            var agent = Add<ChaserAgent>();
            agent.gameObject.AddComponent<Rigidbody2D>();
            agent.movement = movesFixed ? ChaserAgent.Movement.Transform : ChaserAgent.Movement.Rigidbody;
            agent.settings.responseTime = 0f;
            agent.settings.maxAcceleration = 1000f;
            Player.Run(10, rate);
            for (int frame = 0; frame < 20; frame++)
            {
                Player.Run(1, rate);
                Vector3 offset = player.position - agent.transform.position;
                double lead = agent.Velocity.y / agent.Velocity.x * offset.x - offset.y;
                CheckNear(lead, 300, 15, $"the lead at {rate} frames a second");
            }
        }
    }

    public static void TestItsOwnTargetsAndThenTheTag()
    {
        var plain = Add<SeekerAgent>();
        var lured = Add<SeekerAgent>();
        var decoy = Add<Transform>(At(-100f, 0f));
        lured.playerMembers.Add(decoy);
        Player.Run(5);
        AddPlayer(At(100f, 0f));
        Player.Run(60);
        Check(plain.Velocity.x > 4.9f && lured.Velocity.x < -4.9f, "each its own way");
        Player.Objects.Remove(decoy.gameObject);
        Player.Run(70);
        Check(lured.Velocity.x > 4.9f, "back to the tag");
    }

    public static void TestEditsAndReloadsLeaveEachOtherAlone()
    {
        System.IO.File.Copy(ChaserAgent.PresetPath, "slower.json", true);
        AddPlayer(At(200f, 0f));
        var plain = Add<ChaserAgent>();
        var edited = Add<ChaserAgent>();
        edited.settings.pursuitCoefficient = 1f;
        Player.Run(2);
        Reload("faster/chaser.json");
        plain.settings.maxAcceleration = 30f;
        Player.Send(plain, "OnValidate");
        Player.Run(30);
        CheckNear(plain.Velocity.x, 4, 0.01, "the reloaded speed");
        CheckNear(edited.Velocity.x, 1, 0.01, "the edited speed");
        Reload("slower.json");
        CheckNear(plain.Velocity.x, 2, 0.01, "the speed as it was");
        plain.variant = ChaserAgent.Variant.Hard;
        plain.ApplySettings();
        Player.Run(60);
        CheckNear(plain.Velocity.x, 3, 0.01, "the variant's speed");
    }

    // Unity gives a component the fields that it saved under an earlier export.
    public static void TestANewExportKeepsEditsAndChangesTheRest()
    {
        AddPlayer(At(200f, 0f));
        var agent = Add<ChaserAgent>();
        var earlier = new ChaserAgent.Settings { maxSpeed = 9f, pursuitCoefficient = 8f };
        typeof(ChaserAgent).GetField("exported", Player.Members).SetValue(agent, earlier);
        agent.settings = new ChaserAgent.Settings { maxSpeed = 9f, pursuitCoefficient = 1.5f };
        for (int i = 0; i < 2; i++) Player.Send(agent, "OnValidate");
        Check(agent.settings.maxSpeed == 5f && agent.settings.pursuitCoefficient == 1.5f, "the Inspector");
        Player.Run(60);
        CheckNear(agent.Velocity.x, 1.5, 0.01, "the speed");
    }

    public static void TestAgentsSeeEachOtherAndStopAtWallsAsSimulated()
    {
        AddPlayer(At(8f, 4f)).gameObject.AddComponent<Collider2D>();
        AddBox(3f, -20f, 4f, 20f);
        AddBox(0f, -20f, 1f, 20f).isTrigger = true;
        AddBox(1f, -20f, 2f, 20f).gameObject.AddComponent<Rigidbody2D>().gravityScale = 0f;
        float[][] track = Track("bat");
        var bats = Enumerable.Range(0, 6).Select(i => Add<BatAgent>(At(track[0][2 * i], track[0][2 * i + 1]))).ToList();
        bats.ForEach(bat => bat.gameObject.AddComponent<Collider2D>());
        Player.Run(150);
        for (int i = 0; i < bats.Count; i++)
        {
            Vector3 gap = bats[i].transform.position - At(track[150][2 * i], track[150][2 * i + 1]);
            CheckNear(gap.magnitude, 0, 0.01, "the gap");
        }
    }

    public static void TestItGoesRoundAWallThatAppears()
    {
        Transform player = AddPlayer(At(12f, 0f));
        var agent = Add<RouterAgent>();
        Player.Run(5);
        AddBox(6f, -4f, 7f, 4f);
        float nearest = float.MaxValue, widest = 0f;
        for (int frame = 0; frame < 360; frame++)
        {
            Player.Run(1);
            nearest = Math.Min(nearest, (agent.transform.position - player.position).magnitude);
            widest = Math.Max(widest, Math.Abs(agent.transform.position.y));
        }
        Check(nearest < 0.4f && widest > 4.3f, $"it came within {nearest}, by way of {widest}");
    }

    public static void TestAgentsCollideOnlyWhileBothAreSolid()
    {
        var pair = new[] { Add<WandererAgent>(), Add<WandererAgent>() };
        var colliders = pair.Select(agent => agent.gameObject.AddComponent<Collider2D>()).ToArray();
        Player.Run(1);
        foreach (WandererAgent agent in pair)
        {
            Check(colliders[0].Ignored.Contains(colliders[1]), "they pass");
            agent.settings.solid = true;
            agent.ApplySettings();
        }
        Check(colliders[0].Ignored.Count == 0, "they block");
    }

    public static void TestEachPlayWandersAlike()
    {
        var ends = new List<Vector3>();
        for (int play = 0; play < 2; play++)
        {
            Player.Restart();
            var pair = new[] { Add<WandererAgent>(), Add<WandererAgent>() };
            Player.Run(120);
            ends.AddRange(pair.Select(agent => agent.transform.position));
        }
        Check(ends[0].Equals(ends[2]) && ends[1].Equals(ends[3]) && !ends[0].Equals(ends[1]), "the courses");
    }

    public static void TestStatesSignalsFacingAndKnockBack()
    {
        AddPlayer(At(-100f, 0f));
        var guard = Add<GuardAgent>();
        var changes = new List<string>();
        guard.stateChanged.AddListener((from, to) => changes.Add(from + " " + to));
        guard.flippedSprite = guard.gameObject.AddComponent<SpriteRenderer>();
        Player.Run(10);
        guard.Steering.Send("alarm");
        Player.Run(50);
        Check(guard.Steering.State == "hunt" && guard.flippedSprite.flipX, "it hunts to the left");
        Check(guard.transform.rotation.Degrees.z == 0f, "it does not turn");
        guard.Steering.SetState("wait");
        float before = guard.transform.position.x;
        guard.Velocity = At(12f, 0f);
        Player.Run(90);
        Check(string.Join(", ", changes) == "wait hunt, hunt wait", string.Join(", ", changes));
        CheckNear(guard.transform.position.x - before, 12 * 12 / (2 * guard.settings.maxAcceleration), 0.2, "knock-back");
    }
}
