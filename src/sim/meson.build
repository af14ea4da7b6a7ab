law_calls = custom_target(
  'law-calls',
  input: law_files,
  output: 'law-calls.h',
  command: [python, '-B', files('law_calls.py'), '@OUTPUT@', '@INPUT@'],
)

sim_sources = [law_calls] + files(
  'agents.c',
  'behaviors.c',
  'character.c',
  'contacts.c',
  'decide.c',
  'exits.c',
  'explain.c',
  'explain-level.c',
  'facing.c',
  'gather.c',
  'navigation.c',
  'nearest.c',
  'neighbor-batch.c',
  'neighbor-grid.c',
  'neighbors.c',
  'obstacle-batch.c',
  'obstacle-grid.c',
  'passes.c',
  'plan.c',
  'scattered-array.c',
  'senses.c',
  'sight-grid.c',
  'shared-grid.c',
  'solid-bodies.c',
  'solids.c',
  'spawn.c',
  'steer-avoid-agents.c',
  'steer-flocking.c',
  'steer-navigation.c',
  'steer-obstacles.c',
  'steer-path.c',
  'steer-surround.c',
  'steer-wander.c',
  'step.c',
  'tree.c',
  'wide.c',
  'workers.c',
  'world.c',
)

# These let loops vectorize, and change no result. Code that includes sim/wide.h needs them too.
wide_args = ['-O3', '-fno-math-errno', '-fno-trapping-math']

# Left to itself, gcc copies the code after each choice, and with it the costly divisions.
wide_args += cc.get_supported_arguments('-fno-thread-jumps', '-fno-tree-pre')

# It also merges the turns of an outer loop, and then leaves the merged loop scalar.
wide_args += cc.get_supported_arguments('-fno-loop-unroll-and-jam')

# And it turns a loop that fills several columns into a call for each, which small groups pay for.
wide_args += cc.get_supported_arguments('-fno-tree-loop-distribute-patterns')

# Sanitizers keep clang from vectorizing, which is no fault in the code.
wide_args += cc.get_supported_arguments('-Wno-pass-failed')

# On Windows, gcc keeps wide vectors on a stack that it has not aligned for them.
if host_machine.system() == 'windows'
  wide_args += cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
endif

sim_dep = declare_dependency(
  link_with: static_library(
    'sim',
    sim_sources,
    c_args: wide_args + '-D_DEFAULT_SOURCE',
    dependencies: scene_dep,
  ),
  dependencies: scene_dep,
)
