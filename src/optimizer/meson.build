# A plugin fits only the Clang whose headers built it, so that Clang's driver is called directly.
# It runs on the build machine, also when cross-compiling.
clang_program = ''
llvm_includes = ''
if cc.get_id() == 'clang'
  foreach word : cc.cmd_array()
    if import('fs').name(word).contains('clang') or clang_program == ''
      clang_program = word
    endif
  endforeach
  resources = run_command(clang_program, '-print-resource-dir', check: true).stdout().strip()
  llvm_includes = resources / '..' / '..' / '..' / 'include'
endif

optimizer_wanted = get_option('optimizer').require(
  cc.get_id() == 'clang' and cc.version().version_compare('>=14') and cc.version().version_compare('<20'),
  error_message: 'the optimizer needs Clang 14 to 19',
).require(
  import('fs').exists(llvm_includes / 'llvm' / 'Passes' / 'PassPlugin.h'),
  error_message: 'the optimizer needs the LLVM headers of this Clang (llvm-dev)',
)
summary('Optimizer plugin', optimizer_wanted.allowed(), bool_yn: true)

optimizer_name = 'simt-optimizer.plugin'
optimizer_compiler = ''
optimizer_dep = declare_dependency()
if optimizer_wanted.allowed()
  optimizer_compiler = run_command(clang_program, '--version', check: true).stdout().split('\n')[0]
  optimizer = custom_target(
    input: 'plugin.cpp',
    output: optimizer_name,
    depfile: 'plugin.d',
    command: [
      [clang_program, '--driver-mode=g++', '-std=c++17', '-O1', '-fno-rtti', '-fno-exceptions'],
      ['-Wall', '-Wextra', get_option('werror') ? '-Werror' : [], '-isystem', llvm_includes],
      ['-shared', '-fPIC', build_machine.system() == 'darwin' ? '-Wl,-undefined,dynamic_lookup' : []],
      ['-MD', '-MF', '@DEPFILE@', '@INPUT@', '-o', '@OUTPUT@'],
    ],
    install: not meson.is_cross_build(),
    install_dir: get_option('libdir'),
  )
  # Meson takes an output of unknown suffix for a header, and so builds it before any kernel.
  optimizer_dep = declare_dependency(
    compile_args: '-fpass-plugin=' + optimizer.full_path(),
    sources: optimizer,
  )
endif
