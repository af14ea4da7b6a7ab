ui_sources += files(
  'analysis.c',
  'finding-list.c',
  'pane.c',
  'path-ahead.c',
  'plot-area.c',
  'preview.c',
  'report.c',
  'results-page.c',
  'run-log.c',
  'session.c',
  'takes.c',
)
ui_sources += gnome.compile_resources('analysis-resources', 'analysis.gresource.xml', c_name: 'analysis')
