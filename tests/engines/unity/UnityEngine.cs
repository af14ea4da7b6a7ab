// The least of Unity's API that an exported agent needs. It stands in for an engine that cannot run
// in a test, so it shows that the scripts compile and that their own logic holds, and no more.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;

        public Vector2(float x, float y) { this.x = x; this.y = y; }

        public static implicit operator Vector2(Vector3 a) => new Vector2(a.x, a.y);
        public static implicit operator Vector3(Vector2 a) => new Vector3(a.x, a.y, 0f);
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }

        public static Vector3 zero => new Vector3();
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public static Vector3 operator *(Vector3 a, float b) => new Vector3(a.x * b, a.y * b, a.z * b);
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1f;
    }

    public struct Quaternion
    {
        internal Vector3 Degrees;

        public static Quaternion Euler(float x, float y, float z) => new Quaternion { Degrees = new Vector3(x, y, z) };
    }

    public struct Matrix4x4
    {
        internal Vector3 Translation;

        public Vector3 MultiplyPoint3x4(Vector3 point) => point + Translation;
    }

    public struct Bounds
    {
        public Vector3 center;
    }

    public struct LayerMask
    {
        private int value;

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public static class Mathf
    {
        public const float Rad2Deg = 57.29578f;

        public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
    }

    public static class Time
    {
        internal static double Now;
        internal static float FrameSeconds;

        public static bool inFixedTimeStep { get; internal set; }
        public static int frameCount { get; internal set; }
        public static double fixedTimeAsDouble { get; internal set; }
        public static float time => (float)(inFixedTimeStep ? fixedTimeAsDouble : Now);
        public static float deltaTime => inFixedTimeStep ? fixedDeltaTime : FrameSeconds;
        public static float fixedDeltaTime => 1f / 60f;
        public static float maximumDeltaTime => 1f / 3f;
    }

    public static class Debug
    {
        public static bool isDebugBuild => true;

        public static void LogError(object message, Object context) => Console.WriteLine("FAILED: " + message);
        public static void LogWarning(object message) => Console.WriteLine("warning: " + message);
    }

    public class UnityException : Exception { }

    // What was destroyed equals null.
    public class Object
    {
        internal virtual bool IsDestroyed => false;

        public static bool operator ==(Object a, Object b) =>
            ReferenceEquals(a, b) || ((a?.IsDestroyed ?? true) && (b?.IsDestroyed ?? true));
        public static bool operator !=(Object a, Object b) => !(a == b);
        public override bool Equals(object other) => ReferenceEquals(this, other);
        public override int GetHashCode() => base.GetHashCode();
    }

    public class GameObject : Object
    {
        internal readonly List<Component> Components = new List<Component>();

        public GameObject()
        {
            transform = AddComponent<Transform>();
            Player.Objects.Add(this);
        }

        public Transform transform { get; }
        public string tag { get; set; }
        public int layer { get; set; }
        public bool activeInHierarchy => true;
        internal override bool IsDestroyed => !Player.Objects.Contains(this);

        public static GameObject[] FindGameObjectsWithTag(string tag) =>
            tag == "Player" ? Player.Objects.Where(each => each.tag == tag).ToArray() : Fail();

        public T GetComponent<T>() => (T)(object)Components.Find(component => component is T);
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

        public T AddComponent<T>() where T : Component, new()
        {
            var component = new T { gameObject = this };
            Components.Add(component);
            return component;
        }

        private static GameObject[] Fail() { throw new UnityException(); }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        internal override bool IsDestroyed => gameObject.IsDestroyed;

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);
    }

    public class MonoBehaviour : Component
    {
        internal bool IsStarted;
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; }
        public Transform parent => null;
    }

    public class SpriteRenderer : Component
    {
        public bool flipX { get; set; }
    }

    public enum RigidbodyInterpolation { None, Interpolate }

    public class Rigidbody : Component
    {
#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity { get { return Motion; } set { Motion = value; } }
#else
        public Vector3 velocity { get { return Motion; } set { Motion = value; } }
#endif
        public bool isKinematic { get; set; }
        public bool useGravity { get; set; } = true;
        public RigidbodyInterpolation interpolation { get; set; }
        public Vector3 position => transform.position;
        internal Vector3 Motion;

        public void MovePosition(Vector3 to) => transform.position = to;
        public void MoveRotation(Quaternion to) => transform.rotation = to;
    }

    public enum RigidbodyType2D { Dynamic, Kinematic, Static }

    public enum RigidbodyInterpolation2D { None, Interpolate }

    public class Rigidbody2D : Component
    {
#if UNITY_6000_0_OR_NEWER
        public Vector2 linearVelocity { get { return Motion; } set { Motion = value; } }
#else
        public Vector2 velocity { get { return Motion; } set { Motion = value; } }
#endif
        public RigidbodyType2D bodyType { get; set; }
        public float gravityScale { get; set; } = 1f;
        public RigidbodyInterpolation2D interpolation { get; set; }
        public Vector2 position => transform.position;
        internal Vector3 Motion;

        public void MovePosition(Vector2 to) => transform.position = to;
        public void MoveRotation(float degrees) => transform.rotation = Quaternion.Euler(0f, 0f, degrees);
    }

    public class Collider : Component
    {
        public bool isTrigger { get; set; }
    }

    public enum PhysicsShapeType2D { Circle, Capsule, Polygon, Edges }

    public struct PhysicsShape2D
    {
        public PhysicsShapeType2D shapeType;
        public float radius;
        public int vertexCount;
    }

    public class PhysicsShapeGroup2D
    {
        internal Collider2D Source;

        public Matrix4x4 localToWorldMatrix => new Matrix4x4 { Translation = Source.transform.position };

        public PhysicsShape2D GetShape(int index) =>
            new PhysicsShape2D { shapeType = Source.Type, radius = Source.Radius, vertexCount = Source.Vertices.Length };

        public Vector2 GetShapeVertex(int index, int vertex) => Source.Vertices[vertex];
    }

    // Of one shape.
    public class Collider2D : Component
    {
        internal PhysicsShapeType2D Type = PhysicsShapeType2D.Circle;
        internal float Radius = 0.4f;
        internal Vector2[] Vertices = { new Vector2() };
        internal readonly HashSet<Collider2D> Ignored = new HashSet<Collider2D>();

        public bool isTrigger { get; set; }
        public Rigidbody2D attachedRigidbody => GetComponent<Rigidbody2D>();
        public Bounds bounds => new Bounds { center = transform.position };

        public uint GetShapeHash() => (uint)Vertices.GetHashCode();

        public int GetShapes(PhysicsShapeGroup2D group)
        {
            group.Source = this;
            return 1;
        }
    }

    public static class Physics
    {
        public static void IgnoreCollision(Collider a, Collider b, bool ignore) { }
    }

    public static class Physics2D
    {
        public static Collider2D[] OverlapAreaAll(Vector2 a, Vector2 b, int layers) =>
            Player.All<Collider2D>().Where(each => (layers & (1 << each.gameObject.layer)) != 0).ToArray();

        public static void IgnoreCollision(Collider2D a, Collider2D b, bool ignore)
        {
            a.Ignored.Remove(b);
            b.Ignored.Remove(a);
            if (ignore && a.Ignored.Add(b)) b.Ignored.Add(a);
        }
    }

    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public class SerializeField : Attribute { }
    public class HideInInspector : Attribute { }
    public class HeaderAttribute : Attribute { public HeaderAttribute(string header) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class InspectorNameAttribute : Attribute { public InspectorNameAttribute(string name) { } }
    public class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType when) { }
    }

    // Unity's loop. The game's own scripts run after the agents, whose execution order is early.
    internal static class Player
    {
        internal const BindingFlags Members =
            BindingFlags.Instance | BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

        internal static readonly HashSet<GameObject> Objects = new HashSet<GameObject>();
        internal static System.Action OnFixedUpdate, OnUpdate;

        internal static List<T> All<T>() => Objects.SelectMany(each => each.Components).OfType<T>().ToList();

        internal static void Send(MonoBehaviour script, string message) =>
            script.GetType().GetMethod(message, Members).Invoke(script, null);

        // A Play that does not reload the scripts, and so keeps their statics.
        internal static void Restart()
        {
            Objects.Clear();
            OnFixedUpdate = OnUpdate = null;
            Time.Now = Time.fixedTimeAsDouble = Time.frameCount = 0;
            foreach (MethodInfo method in typeof(Player).Assembly.GetTypes().SelectMany(type => type.GetMethods(Members)))
            {
                if (method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute))) method.Invoke(null, null);
            }
        }

        internal static void Run(int frames, float rate = 60f)
        {
            for (; frames > 0; frames--)
            {
                foreach (MonoBehaviour script in All<MonoBehaviour>().Where(each => !each.IsStarted))
                {
                    script.IsStarted = true;
                    Send(script, "OnEnable");
                    Send(script, "Start");
                }
                Time.frameCount++;
                Time.Now += Time.FrameSeconds = 1f / rate;
                Time.inFixedTimeStep = true;
                while (Time.fixedTimeAsDouble + Time.fixedDeltaTime <= Time.Now + 1e-6)
                {
                    Time.fixedTimeAsDouble += Time.fixedDeltaTime;
                    All<MonoBehaviour>().ForEach(script => Send(script, "FixedUpdate"));
                    OnFixedUpdate?.Invoke();
                    Simulate(Time.fixedDeltaTime);
                }
                Time.inFixedTimeStep = false;
                All<MonoBehaviour>().ForEach(script => Send(script, "Update"));
                OnUpdate?.Invoke();
            }
        }

        private static void Simulate(float seconds)
        {
            foreach (Rigidbody2D body in All<Rigidbody2D>().Where(each => each.bodyType == RigidbodyType2D.Dynamic))
            {
                body.Motion.y -= 9.81f * body.gravityScale * seconds;
                body.transform.position += body.Motion * seconds;
            }
            foreach (Rigidbody body in All<Rigidbody>()) body.transform.position += body.Motion * seconds;
        }
    }
}

namespace UnityEngine.Events
{
    [Serializable]
    public class UnityEvent<T0, T1>
    {
        private System.Action<T0, T1> listeners;

        public void AddListener(System.Action<T0, T1> listener) => listeners += listener;
        public void Invoke(T0 first, T1 second) => listeners?.Invoke(first, second);
    }
}
