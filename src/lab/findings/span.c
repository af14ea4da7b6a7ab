// Statistics over runs of samples.
#include "lab/findings/probe.h"
#include "scene/box.h"

Span span_part(Span span, double from, double to)
{
    ptrdiff_t count = span.end - span.first;
    ptrdiff_t first = MIN((ptrdiff_t)(from * (double)count), count - 1);
    return (Span){span.first + first, span.first + MAX((ptrdiff_t)(to * (double)count), first + 1)};
}

double span_seconds(Span span)
{
    return span.end[-1].time - span.first->time;
}

double span_mean(Span span, SampleValue value_of)
{
    double sum = 0;
    for (const Sample *sample = span.first; sample < span.end; sample++)
        sum += value_of(sample);
    return sum / (double)(span.end - span.first);
}

double span_least(Span span, SampleValue value_of)
{
    double value = INFINITY;
    for (const Sample *sample = span.first; sample < span.end; sample++)
        value = fmin(value, value_of(sample));
    return value;
}

double span_most(Span span, SampleValue value_of)
{
    double value = -INFINITY;
    for (const Sample *sample = span.first; sample < span.end; sample++)
        value = fmax(value, value_of(sample));
    return value;
}

double span_extent(Span span)
{
    Box box = EMPTY_BOX;
    for (const Sample *sample = span.first; sample < span.end; sample++)
        box_include(&box, sample->at, 0);
    return point_length(box_size(box));
}

double span_pace(Span span)
{
    double way = 0, since = span.first->time;
    Vec2 move = {0, 0};
    for (const Sample *sample = span.first + 1; sample < span.end; sample++) {
        move = add(move, scale(sample->velocity, (float)(sample->time - sample[-1].time)));
        if (sample->time >= since + 1 || sample + 1 == span.end) {
            way += length(move);
            move = vec2(0, 0);
            since = sample->time;
        }
    }
    return way > 0 ? way / span_seconds(span) : 0;
}

int span_flips(Span span, SampleValue value_of, double margin)
{
    int flips = 0;
    double last = 0;
    for (const Sample *sample = span.first; sample < span.end; sample++) {
        double value = value_of(sample);
        if (fabs(value) > margin) {
            flips += value * last < 0;
            last = value;
        }
    }
    return flips;
}

double span_goal_shift(Span span)
{
    const Sample *last = span.end - 1;
    return length(
        add(offset_to(last->at, span.first->at), sub(last->to_goal, span.first->to_goal)));
}

double sample_speed(const Sample *sample)
{
    return length(sample->velocity);
}

double sample_distance(const Sample *sample)
{
    return length(sample->to_goal);
}

double sample_goal_speed(const Sample *sample)
{
    return length(sample->goal_velocity);
}

double sample_share(const Sample *sample)
{
    return sample->share;
}

double sample_vx(const Sample *sample)
{
    return sample->velocity.x;
}

double sample_range(const Sample *sample)
{
    return sample->range;
}

double sample_spacing(const Sample *sample)
{
    return sample->spacing;
}

double sample_is_jostled(const Sample *sample)
{
    return sample->yielding > 0.02 || sample->is_pressed;
}

double cosine_between(Vec2 a, Vec2 b)
{
    return dot(unit(a), unit(b));
}
