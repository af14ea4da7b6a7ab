plot_sources = files(
  'chart.c',
  'color-scale.c',
  'heat-map.c',
  'histogram.c',
  'metric-axis.c',
  'motion-plots.c',
  'sweep-curve.c',
  'sweep-parts.c',
  'sweep-plot.c',
)

plot_dep = declare_dependency(
  link_with: static_library('plot', plot_sources, dependencies: [draw_dep, search_dep]),
  dependencies: [draw_dep, search_dep],
)
