test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
})

subdir('support')
subdir('laws')
subdir('scene')
subdir('import')
subdir('routes')
subdir('sim')
subdir('lab')
subdir('search')
subdir('export')
subdir('engines')
subdir('draw')
subdir('plot')
subdir('cli')
if get_option('window')
  subdir('ui')
endif
subdir('bench')
