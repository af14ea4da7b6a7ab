// Counting collisions: with obstacles, and between the agents of a small scene.
#include "lab/meter-state.h"

// Up to this many agents in a trial, trying every pair beats sorting them.
enum { FEW = 12 };

// An agent that slides along a curve loses touch for a step now and then. In seconds.
static const double ONE_CONTACT = 0.25;

// An agent that is pushed out of an obstacle jumps, and has not run into it.
static void measure_bumps(const Meter *meter, const World *world, int group)
{
    const GroupMeter kept = meter->groups[group];
    const Agents agents = *world_agents(world, group);
    const double lately = meter->step > 0 ? meter->time - meter->step - ONE_CONTACT : -INFINITY;
    for (int i = 0; i < agents.count; i++) {
        bool was_in_contact = kept.contact_time[i] >= lately, is_blocked = agents.blocked[i] & 1;
        if (!(is_blocked | was_in_contact))
            continue;
        if (!was_in_contact && !kept.jumped[i])
            count_collision(&kept.contacts[i / kept.per_trial], meter->time);
        if (is_blocked || touches_obstacle(world, group, (Point){agents.x[i], agents.y[i]}))
            kept.contact_time[i] = meter->time;
    }
}

/// One member of a group, across the trials.
typedef struct {
    const double *x, *y, *from_x, *from_y;
    Contacts *contacts;
    float *overlap;
    int group, stride;
} Member;

LAW Move move_of(Member member, ptrdiff_t i, Point shift)
{
    return (Move){member.group,
                  {member.from_x[i] - shift.x, member.from_y[i] - shift.y},
                  {member.x[i] - shift.x, member.y[i] - shift.y}};
}

LAW Point shift_between(Wrap wrap, bool wraps, Member a, ptrdiff_t i, Member b, ptrdiff_t j)
{
    return wraps ? wrap_shift(wrap, b.x[j] - a.x[i], b.y[j] - a.y[i]) : (Point){0, 0};
}

LAW void pair_loop(const Meter *meter, const World *world, bool wraps, Member a, ptrdiff_t a_stride,
                   Member b, ptrdiff_t b_stride)
{
    enum { RUN = 64 };
    const Scene *scene = world_scene(world);
    const Wrap wrap = scene_wrap(scene);
    const float reach = touching_distance(scene, a.group, b.group);
    const float radii = (float)(scene->groups[a.group].preset.body.radius +
                                scene->groups[b.group].preset.body.radius);
    for (int first = 0; first < meter->trials; first += RUN) {
        int count = MIN(RUN, meter->trials - first), hits[RUN], any = 0;
        EACH (k, count) {
            ptrdiff_t i = (first + k) * a_stride, j = (first + k) * b_stride;
            Move own = move_of(a, i, (Point){0, 0});
            Move other = move_of(b, j, shift_between(wrap, wraps, a, i, b, j));
            Approach approach = {offset_to(other.from, own.from), offset_to(other.to, own.to)};
            hits[k] = approach_is_news(approach, reach, radii,
                                       least(a.overlap[first + k], b.overlap[first + k]));
            any |= hits[k];
        }
        for (int trial = first; any && trial < first + count; trial++) {
            ptrdiff_t i = trial * a_stride, j = trial * b_stride;
            if (!hits[trial - first])
                continue;
            float depth = note_contact(meter, world, move_of(a, i, (Point){0, 0}),
                                       move_of(b, j, shift_between(wrap, wraps, a, i, b, j)),
                                       &a.contacts[trial], &b.contacts[trial],
                                       least(a.overlap[trial], b.overlap[trial]));
            a.overlap[trial] = most(a.overlap[trial], depth);
            b.overlap[trial] = most(b.overlap[trial], depth);
        }
    }
}

WIDE(void, measure_pairs, (const Meter *, meter), (const World *, world), (const Member *, members),
     (int, count))
{
    bool wraps = world_scene(world)->edges == EDGES_WRAP;
    for (const Member *a = members; a < members + count; a++) {
        for (const Member *b = a + 1; b < members + count; b++) {
            if (wraps)
                pair_loop(meter, world, true, *a, a->stride, *b, b->stride);
            else if (a->stride == 1 && b->stride == 1)
                pair_loop(meter, world, false, *a, 1, *b, 1);
            else
                pair_loop(meter, world, false, *a, a->stride, *b, b->stride);
        }
    }
}

static void measure_few(const Meter *meter, const World *world)
{
    Member members[FEW];
    int count = 0;
    for (int group = 0; group < meter->n_groups; group++) {
        const Agents *agents = world_agents(world, group);
        const GroupMeter *kept = &meter->groups[group];
        for (int i = 0; i < agents->per_trial; i++)
            members[count++] = (Member){
                agents->x + i, agents->y + i, kept->from_x + i, kept->from_y + i, kept->contacts,
                kept->overlap, group,         agents->per_trial};
    }
    measure_pairs(meter, world, members, count);
}

void measure_collisions(Meter *meter, const World *world)
{
    const Scene *scene = world_scene(world);
    for (int group = 0; scene_has_solids(scene) && group < meter->n_groups; group++)
        measure_bumps(meter, world, group);
    if (meter->step == 0)
        return;
    if (scene_count_agents(scene) <= FEW)
        measure_few(meter, world);
    else
        for (int trial = 0; trial < meter->trials; trial++)
            measure_crowd(meter, world, trial);
}
