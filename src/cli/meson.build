command_sources += files(
  'bench.c',
  'bench_options.c',
  'compare.c',
  'compare_assembly.c',
  'compiler.c',
  'gpu_options.c',
  'info.c',
  'ispc.c',
  'lint.c',
  'locations.c',
  'main.c',
  'occupancy.c',
  'occupancy_sweep.c',
  'options.c',
  'output.c',
  'process.c',
  'program.c',
  'run.c',
  'schedule.c',
  'schedule_input.c',
  'scratch.c',
  'tool.c',
  'toolchain.c',
  'words.c',
)

config = configuration_data()
config.set('version', meson.project_version())
config.set('ispc', ispc.found() ? ispc.full_path() : '')

# Users' programs get the compiler that built the library, if that is a Clang.
config.set('preferred_compiler', clang_program == '' ? 'clang' : find_program(clang_program).full_path())
config.set('optimizer_name', optimizer_name)
config.set('optimizer_compiler', meson.is_cross_build() ? '' : optimizer_compiler)

# Relative paths let an installed tree be moved. Joined to an absolute path, they vanish.
bin_to_prefix = get_option('prefix')
if not get_option('bindir').startswith('/')
  bin_to_prefix = '.'
  foreach folder : get_option('bindir').split('/')
    bin_to_prefix = bin_to_prefix / '..'
  endforeach
endif
config.set('bin_to_headers', bin_to_prefix / get_option('includedir'))
config.set('bin_to_libraries', bin_to_prefix / get_option('libdir'))

flag_lists = isas + {
  'kernel_flags': portable_kernel_args + homebrew_compile_args + [
    '-idirafter' + sleef_dep.get_variable('includedir'),
  ],
  'clang_flags': compiler_kernel_args['clang'],
  'gcc_flags': compiler_kernel_args['gcc'],
  'libraries': ['-lsimt', '-L' + sleef_dep.get_variable('libdir'), '-lsleef', '-lm', '-pthread'],
}
isa_flags = []
foreach name, flags : flag_lists
  initialiser = flags.length() > 0 ? '{"' + '", "'.join(flags) + '", NULL}' : '{NULL}'
  if name in isas
    isa_flags += '{"@0@", @1@}'.format(name, initialiser)
  else
    config.set(name, initialiser)
  endif
endforeach
config.set('isa_flags', ', '.join(isa_flags))

configure_file(input: 'config.h.in', output: 'config.h', configuration: config)
configure_file(
  output: 'uninstalled-headers',
  command: ['echo', meson.project_source_root() / 'include'],
  capture: true,
)

simt_command = executable(
  'simt',
  command_sources,
  dependencies: [simt_internal_dep, dependency('popt'), jansson_dep, command_deps],
  # What it links users' programs with.
  link_depends: [libsimt.get_shared_lib(), ispc_entry_points],
  install: true,
)
