// What an exit from a state waits for.
#pragma once

typedef enum {
    WHEN_SEES,
    WHEN_LOST,
    WHEN_NEAR,
    WHEN_FAR,
    WHEN_TOUCHES,
    WHEN_AFTER,
    WHEN_SIGNAL,
    N_CONDITIONS,
} Condition;
