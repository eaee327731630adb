command_sources += files(
  'gpu_options.c',
  'info.c',
  'main.c',
  'occupancy.c',
  'occupancy_sweep.c',
  'options.c',
  'output.c',
)

simt_command = executable(
  'simt',
  command_sources,
  c_args: '-DSIMT_PROJECT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: [simt_internal_dep, dependency('popt'), jansson_dep, command_deps],
  install: true,
)
