search_base = [lab_dep, dependency('nlopt', include_type: 'system')]
search_dep = declare_dependency(
  link_with: static_library(
    'search',
    'choose.c',
    'compare.c',
    'driver.c',
    'experiment.c',
    'explore.c',
    'judge.c',
    'polish.c',
    'range.c',
    'report.c',
    'statistics.c',
    'sweep.c',
    'trials.c',
    'tune.c',
    'tuner.c',
    'variable.c',
    dependencies: search_base,
  ),
  dependencies: search_base,
)
