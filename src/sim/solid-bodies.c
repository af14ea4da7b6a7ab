#include "sim/solid-bodies.h"

#include "routes/body-contacts.h"
#include "sim/contacts.h"
#include "sim/state.h"

struct SolidBodies {
    BodyContacts contacts;
    SharedGrid *walls;
    Point *starts[MAX_GROUPS]; // NULL for a group that is not solid.
};

SolidBodies *solid_bodies_new(const World *world)
{
    const Scene *scene = world->scene;
    int count = 0;
    double margin = 0;
    for (int group = 0; group < scene->n_groups; group++) {
        const Body *body = &scene->groups[group].preset.body;
        if (!body->solid)
            continue;
        count += scene->groups[group].count;
        margin = fmax(margin, contact_margin(body->radius, 3 * body->max_speed, 1.0 / scene->rate));
    }
    if (count < 2)
        return NULL;
    SolidBodies *solid = g_new0(SolidBodies, 1);
    solid->contacts = (BodyContacts){
        .count = count, .period = world->sight->period, .skin = 1e-6, .up = y_up(scene)};
    solid->walls = solids_grid(world->solids, margin);
    for (int group = 0; group < scene->n_groups; group++)
        if (scene->groups[group].preset.body.solid)
            solid->starts[group] = g_new(Point, world->groups[group].agents.count);
    return solid;
}

void solid_bodies_free(SolidBodies *solid)
{
    if (!solid)
        return;
    body_contacts_free(&solid->contacts);
    shared_grid_unref(solid->walls);
    for (int group = 0; group < MAX_GROUPS; group++)
        g_free(solid->starts[group]);
    g_free(solid);
}

void solid_bodies_note_starts(const SolidBodies *solid, int group, int first, const Agents *agents)
{
    for (int i = 0; solid->starts[group] && i < agents->count; i++)
        solid->starts[group][first + i] = (Point){agents->x[i], agents->y[i]};
}

// False if it is where its own move took it.
static bool take_result(const World *world, int group, int agent, SolidBody body)
{
    Agents one = agents_slice(&world->groups[group].agents, agent, 1);
    const BodyContacts *contacts = &world->solid_bodies->contacts;
    Point change = between_bodies(contacts, (Point){*one.x, *one.y}, body.position);
    if (!body.is_blocked && point_length(change) < 1e-4 * body.radius + 10 * contacts->skin)
        return false;
    *one.x = body.position.x;
    *one.y = body.position.y;
    *one.blocked |= BLOCKED_BY_AGENT;
    if (body.is_blocked) {
        Vec2 facing = facing_at(&one, 0);
        Vec2 velocity = blocked_velocity(body, 1.0 / world->scene->rate);
        *one.rest_x = facing.x;
        *one.rest_y = facing.y;
        *one.vx = velocity.x;
        *one.vy = velocity.y;
    }
    apply_edges(&one, world->scene, body.radius);
    return true;
}

bool solid_bodies_collide(SolidBodies *solid, const World *world)
{
    const Scene *scene = world->scene;
    BodyContacts *contacts = &solid->contacts;
    bool has_changed = false;
    RESERVE(contacts->bodies, contacts->count);
    for (int trial = 0; contacts->bodies && trial < world->trials; trial++) {
        SolidBody *body = contacts->bodies;
        for (int group = 0; group < scene->n_groups; group++) {
            const Agents *agents = &world->groups[group].agents;
            const double radius = scene->groups[group].preset.body.radius;
            const Box bounds = bounds_of(scene, radius);
            int first = trial * agents->per_trial;
            for (int i = first; solid->starts[group] && i < first + agents->per_trial; i++) {
                Point start = box_clamp(bounds, solid->starts[group][i]);
                Point end = {agents->x[i], agents->y[i]};
                *body++ = (SolidBody){start, between_bodies(contacts, start, end), radius};
            }
        }
        move_solid_bodies(contacts, &solid->walls->grid);
        body = contacts->bodies;
        for (int group = 0; group < scene->n_groups; group++) {
            int count = solid->starts[group] ? world->groups[group].agents.per_trial : 0;
            for (int i = 0; i < count; i++)
                has_changed |= take_result(world, group, trial * count + i, *body++);
        }
    }
    return has_changed;
}
