translator_files = files(
  'translator/__init__.py',
  'translator/branches.py',
  'translator/c.py',
  'translator/catalog.py',
  'translator/components.py',
  'translator/csharp.py',
  'translator/expressions.py',
  'translator/gdscript.py',
  'translator/inlining.py',
  'translator/javascript.py',
  'translator/language.py',
  'translator/layout.py',
  'translator/lua.py',
  'translator/natives.py',
  'translator/reader.py',
  'translator/source.py',
  'translator/tree.py',
)
translate_script = files('translate.py')

translated_laws = custom_target(
  'translated-laws',
  input: law_files,
  output: 'laws.json',
  command: [python, '-B', translate_script, '@OUTPUT@', '@INPUT@'],
  depend_files: translator_files,
)

export_resources = gnome.compile_resources(
  'export-resources',
  'export.gresource.xml',
  dependencies: translated_laws,
  c_name: 'export',
)

export_dep = declare_dependency(
  link_with: static_library(
    'export',
    'describe.c',
    'export.c',
    'folder.c',
    'inspector.c',
    'laws.c',
    'names.c',
    'syntax.c',
    'template.c',
    export_resources,
    dependencies: [scene_dep, jansson_dep],
  ),
  dependencies: scene_dep,
)
