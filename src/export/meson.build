translator_files = files(
  'translator/__init__.py',
  'translator/builder.py',
  'translator/c.py',
  'translator/csharp.py',
  'translator/expressions.py',
  'translator/flat.py',
  'translator/flow.py',
  'translator/gdscript.py',
  'translator/javascript.py',
  'translator/language.py',
  'translator/layout.py',
  'translator/lowering.py',
  'translator/lua.py',
  'translator/natives.py',
  'translator/optimizer.py',
  'translator/reader.py',
  'translator/settings.py',
  'translator/shapes.py',
  'translator/source.py',
  'translator/stages.py',
  'translator/statements.py',
  'translator/tables.py',
  'translator/tree.py',
)

write_tables = executable('write-tables', 'write-tables.c', dependencies: [scene_dep, jansson_dep])
export_tables = custom_target(output: 'tables.json', command: [write_tables, '@OUTPUT@'])

kernel_names = []
foreach language : ['c', 'csharp', 'gdscript', 'js', 'lua']
  kernel_names += 'kernel-' + language + '.txt'
endforeach
kernels = custom_target(
  'kernels',
  input: ['translate.py', export_tables],
  output: kernel_names,
  command: [python, '-B', '@INPUT@', meson.project_source_root() / 'src', '@OUTDIR@'],
  depend_files: translator_files,
  depfile: 'kernel.d',
)

export_resources = gnome.compile_resources(
  'export-resources',
  'export.gresource.xml',
  dependencies: kernels,
  c_name: 'export',
)

export_dep = declare_dependency(
  link_with: static_library(
    'export',
    'describe.c',
    'export.c',
    'folder.c',
    'inspector.c',
    'names.c',
    'syntax.c',
    'template.c',
    export_resources,
    dependencies: [scene_dep, jansson_dep],
  ),
  dependencies: scene_dep,
)
