ui_sources += files(
  'answer-card.c',
  'chart-area.c',
  'crumbs.c',
  'defaults.c',
  'finder.c',
  'follow.c',
  'form.c',
  'goal-row.c',
  'metric-list.c',
  'page.c',
  'range-row.c',
  'study.c',
  'sweep-view.c',
  'trials-view.c',
  'tune-view.c',
  'view.c',
)
ui_sources += gnome.compile_resources('finder-resources', 'finder.gresource.xml', c_name: 'finder')
