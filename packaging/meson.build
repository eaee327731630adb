# How other builds find and use the library.

install_subdir('../include/simt', install_dir: get_option('includedir'))

# The back end follows the compiler's target, so users' builds aim at their own CPU by default.
native_args = []
if host_machine.cpu_family() == 'x86_64'
  native_args = meson.is_cross_build() ? isas['sse'] : ['-march=native', '-mprefer-vector-width=512']
endif

pkg_config_variables = []
if optimizer_compiler != '' and not meson.is_cross_build()
  pkg_config_variables += 'optimizer_cflags=-fpass-plugin=${libdir}/' + optimizer_name
  pkg_config_variables += 'optimizer_compiler=' + optimizer_compiler
endif
foreach name, args : {'isa': native_args} + isas + compiler_kernel_args
  if args.length() > 0
    pkg_config_variables += name + '_cflags=' + ' '.join(args)
  endif
endforeach

import('pkgconfig').generate(
  libsimt,
  description: 'Runs CUDA-style kernels on the CPU',
  extra_cflags: [
    portable_kernel_args,
    homebrew_compile_args,
    native_args.length() > 0 ? '${isa_cflags}' : [],
  ],
  # The loader knows only the system's own folders.
  libraries: [kernel_deps, get_option('prefix') == '/usr' ? [] : '-Wl,-rpath,${libdir}'],
  unescaped_variables: pkg_config_variables,
)

simt_dep = declare_dependency(
  compile_args: [
    portable_kernel_args,
    compiler_kernel_args.get(cc.get_id(), []),
    homebrew_compile_args,
    native_args,
  ],
  include_directories: public_includes,
  link_with: get_option('default_library') == 'static' ? libsimt.get_static_lib() : libsimt,
  dependencies: [kernel_deps, optimizer_dep],
)
meson.override_dependency('simt', simt_dep)
