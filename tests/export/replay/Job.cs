// How a replay reaches one export. It is copied for each, with that one's name for the subject.
public static class SubjectJob
{
    public static SteerlabV1.Tuning Create(int seed, int agent) => agent < 0
        ? new SubjectSteering.Swarm(null, seed)
        : (SteerlabV1.Tuning)new SubjectSteering(null, seed, agent);

    public static SteerlabV1.Preset Parse(string json) => SubjectSteering.Preset.Parse(json);
}
