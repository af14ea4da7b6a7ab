# A test builds these for each vector width.
meter_sources = files(
  'meter-collisions.c',
  'meter-crowd.c',
  'meter-motion.c',
  'meter-states.c',
  'meter-targets.c',
  'meter-touch.c',
  'meter.c',
  'metrics.c',
)

lab_sources = meter_sources + files(
  'cost.c',
  'differences.c',
  'figure.c',
  'findings/chases.c',
  'findings/crowds.c',
  'findings/cure.c',
  'findings/fault.c',
  'findings/findings.c',
  'findings/isolate.c',
  'findings/kinds.c',
  'findings/probe.c',
  'findings/rates.c',
  'findings/setup.c',
  'findings/span.c',
  'findings/stalls.c',
  'findings/states.c',
  'findings/stops.c',
  'findings/turns.c',
  'findings/unrest.c',
  'forecast.c',
  'goal.c',
  'reading.c',
  'recorder.c',
  'timeline.c',
)

lab_dep = declare_dependency(
  link_with: static_library('lab', lab_sources, c_args: wide_args, dependencies: sim_dep),
  dependencies: sim_dep,
)
