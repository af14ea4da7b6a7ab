// What the measure command prints.
#pragma once

#include "cli/commands.h"
#include "lab/findings.h"
#include "lab/goal.h"

typedef struct {
    const Scene *scene;
    double seconds;
    Meter *meter;
    Findings *findings; ///< NULL when they are not asked for.
    GArray *goals;
} Report;

void report_append_json(GString *out, const Report *report);
void report_append_text(GString *out, const Report *report);

/// Tells standard error of each goal that is not met.
ExitStatus report_check_goals(const Report *report);
