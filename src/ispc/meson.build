ispc_sources = files('tasks.c')
ispc_deps = []

ispc_entry_points = static_library(
  'simt-ispc',
  'entry_points.c',
  include_directories: [public_includes, private_includes],
  install: true,
)
