ui_sources += files(
  'answer-card.c',
  'chart-area.c',
  'defaults.c',
  'finder.c',
  'follow.c',
  'form.c',
  'goal-row.c',
  'item-picker.c',
  'metric-list.c',
  'page.c',
  'range-row.c',
  'search.c',
  'sweep-view.c',
  'trials-view.c',
  'tune-view.c',
  'view.c',
)
ui_sources += gnome.compile_resources('finder-resources', 'finder.gresource.xml', c_name: 'finder')
