// A loop that stops vectorizing gives the same results many times slower. This steps through a
// world's step one instruction at a time, and counts the arithmetic that is done on a single float.
#include <signal.h>
#include <ucontext.h>

#include "film.h"
#include "sim/wide.h"

// What a step sets up, spread over its agents, is below the allowance. The shortest loop has far
// more.
enum { AGENTS = 128, ALLOWANCE = 6 * AGENTS };

// It raises SIGTRAP before each instruction.
enum { TRAP_FLAG = 0x100 };

static volatile int scalar_operations;

// A square root, sum, product, difference, minimum, quotient or maximum, with the prefix F3 or the
// same in a VEX prefix.
static bool is_scalar_arithmetic(const guint8 *code)
{
    bool is_short = (code[0] == 0xc5 && (code[1] & 3) == 2) || (code[0] == 0xf3 && code[1] == 0x0f);
    bool is_long = (code[0] == 0xc4 && (code[1] & 0x1f) == 1 && (code[2] & 3) == 2) ||
                   (code[0] == 0xf3 && (code[1] & 0xf0) == 0x40 && code[2] == 0x0f);
    int opcode = is_short ? code[2] : is_long ? code[3] : 0;
    return opcode == 0x51 || opcode == 0x58 || opcode == 0x59 || (opcode >= 0x5c && opcode <= 0x5f);
}

static void note_instruction(int signal, siginfo_t *info, void *context)
{
    scalar_operations += is_scalar_arithmetic(info->si_addr);
    // Tracing is slow, so it ends once the answer is plain.
    if (scalar_operations > 2 * ALLOWANCE)
        ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~TRAP_FLAG;
}

__attribute__((noinline)) static void set_tracing(bool is_on)
{
    guint64 flags = __builtin_ia32_readeflags_u64();
    __builtin_ia32_writeeflags_u64(is_on ? flags | TRAP_FLAG : flags & ~(guint64)TRAP_FLAG);
}

static int scalar_work(const char *body, const char *behaviors)
{
    g_autoptr(Scene) scene =
        scene_of("'world': {'size': [60, 60]}, 'obstacles': [{'at': [9, 9], 'radius': 5},"
                 "{'from': [-20, -9], 'to': [20, -9]}], 'paths': [{'name': 'line', 'points': [[0, "
                 "0], [50, 0]]}],"
                 "'groups': [{'name': 'crowd', 'count': %d, 'velocity': [1, 1], 'body': {%s}, "
                 "'behaviors': [%s]},"
                 "{'name': 'b', 'at': [[70, 0]]}]",
                 AGENTS, body, behaviors);
    g_autoptr(World) world = world_new(scene);
    world_step(world, NULL);
    scalar_operations = 0;
    set_tracing(true);
    world_step(world, NULL);
    set_tracing(false);
    return scalar_operations;
}

static const struct {
    const char *behaviors;
    bool turns;
} CASES[] = {
    {"{'type': 'seek', 'target': 'b'}, {'type': 'flee', 'target': 'b'}, {'type': 'coast'}"},
    {"{'type': 'arrival', 'target': 'b'}, {'type': 'wander'}, {'type': 'keys'}"},
    {"{'type': 'arrival', 'target': 'b', 'curve': 'brake'}"},
    {"{'type': 'wander', 'roam_radius': 3}"},
    {"{'type': 'pursuit', 'target': 'b'}, {'type': 'evade', 'target': 'b'}"},
    {"{'type': 'offset_pursuit', 'target': 'b'}"},
    {"{'type': 'interpose', 'target': 'b', 'other': [0, 0]}"},
    {"{'type': 'keep_distance', 'target': 'b'}, {'type': 'dash', 'target': 'b'}"},
    {"{'type': 'separation'}, {'type': 'alignment', 'radius': 2}, {'type': 'cohesion', 'radius': "
     "2}"},
    {"{'type': 'hide', 'target': 'b'}"},
    {"{'type': 'coast'}, {'type': 'avoid_obstacles'}"},
    {"{'type': 'coast'}, {'type': 'avoid_agents', 'look_ahead': 1}"},
    {"{'type': 'coast'}, {'type': 'avoid_obstacles'}", .turns = true},
};

static void loops_are_vectorized(void)
{
    if (vector_width < WIDTH_AVX2) {
        g_test_skip("This processor has no AVX2.");
        return;
    }
    vector_width = WIDTH_AVX2;
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *body = CASES[i].turns ? "'max_turn_rate': 180" : "";
        int work = scalar_work(body, CASES[i].behaviors);
        g_test_message("%d for %s %s", work, CASES[i].behaviors, body);
        if (work > ALLOWANCE)
            g_test_fail();
    }
}

// Each agent reads its own stretch of a path, in a loop that is meant to be scalar.
static void scalar_loops_are_seen(void)
{
    g_assert_cmpint(scalar_work("", "{'type': 'follow_path', 'path': 'line'}"), >, ALLOWANCE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sigaction(SIGTRAP,
              &(struct sigaction){.sa_sigaction = note_instruction, .sa_flags = SA_SIGINFO}, NULL);
    g_test_add_func("/vectorized/loops", loops_are_vectorized);
    g_test_add_func("/vectorized/scalar-is-seen", scalar_loops_are_seen);
    return g_test_run();
}
