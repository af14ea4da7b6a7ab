# The code is searched instead of listed in POTFILES, so that no file is forgotten.
code = run_command(
  python,
  '-c',
  'import glob, sys; print(*sorted(f for p in sys.argv[2:] for f in glob.glob(p, root_dir=sys.argv[1], recursive=True)))',
  meson.project_source_root(),
  ['src/**/*.[ch]', 'ui/**/*.[ch]', 'ui/**/*.ui'],
  check: true,
).stdout().split()

i18n.gettext(meson.project_name(), preset: 'glib', args: code)
