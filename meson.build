project(
  'simt',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
public_includes = include_directories('include')
private_includes = include_directories('src')

add_project_arguments(
  '-Wshadow',
  '-Wconversion',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  language: 'c',
)

# On Apple silicon, compilers do not look in Homebrew's folders by themselves.
homebrew_compile_args = []
homebrew_link_args = []
if host_machine.system() == 'darwin' and find_program('brew', required: false).found()
  homebrew = run_command('brew', '--prefix', check: true).stdout().strip()
  homebrew_compile_args += '-idirafter' + homebrew / 'include'
  homebrew_link_args += '-L' + homebrew / 'lib'
endif
add_project_arguments(homebrew_compile_args, language: 'c')
add_project_link_arguments(homebrew_link_args, language: 'c')

threads_dep = dependency('threads')
math_dep = cc.find_library('m', required: false)
jansson_dep = dependency('jansson')

subdir('include')

# What the project's own files with kernels are compiled with. Nested masks shadow one another by
# design, and kernels convert between scalars as freely as they do in CUDA.
kernel_args = portable_kernel_args + compiler_kernel_args.get(cc.get_id(), [])
kernel_args += ['-Wno-shadow', '-Wno-conversion']

subdir('src')
subdir('packaging')

if not meson.is_subproject()
  ispc = find_program('ispc', '.cache/ispc/bin/ispc', required: get_option('ispc'))
  # These may add to the command.
  command_sources = []
  command_deps = []

  subdir('kernels')
  subdir('bench')
  subdir('src/lint')
  install_data('src/gdb/simt-gdb.py')
  subdir('src/cli')
  # The man page is made from the command's own help.
  if not meson.is_cross_build()
    subdir('man')
  endif
  if get_option('tests').allowed()
    subdir('tests')
    subdir('examples')
  endif
endif
