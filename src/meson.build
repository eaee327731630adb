# The directories of the library. Each one's meson.build sets NAME_sources and NAME_deps.
library_parts = [
  'cpu',
  'runtime',
  'report',
  'check',
  'gpu',
  'profile',
  'compare',
  'ispc',
]

subdir('optimizer')

library_sources = []
library_deps = [threads_dep, math_dep]
foreach part : library_parts
  subdir(part)
  library_sources += get_variable(part + '_sources')
  library_deps += get_variable(part + '_deps')
endforeach

libsimt = both_libraries(
  'simt',
  library_sources,
  include_directories: [public_includes, private_includes],
  dependencies: library_deps,
  # Symbols of static dependencies stay inside.
  link_args: cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL'),
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

# For the command and the tests, which may use the library's private headers and hidden symbols.
simt_internal_dep = declare_dependency(
  link_with: libsimt.get_static_lib(),
  include_directories: [public_includes, private_includes],
  dependencies: [library_deps, kernel_deps, optimizer_dep],
)
