criterion_dep = dependency('criterion', required: get_option('tests'))
if not criterion_dep.found()
  warning('Criterion was not found, so there are no tests')
  subdir_done()
endif

if meson.is_cross_build()
  emulator = find_program('qemu-' + host_machine.cpu_family(), native: true)
  criterion_dep = declare_dependency(
    dependencies: criterion_dep,
    link_whole: static_library(
      'qemu_execve',
      'support/qemu_execve.c',
      c_args: '-DEMULATOR="@0@"'.format(emulator.full_path()),
    ),
  )
endif

# What a Criterion test of the library depends on.
test_deps = [criterion_dep, simt_internal_dep]
test_timeout = 300

# isa_deps[NAME] compiles a program's kernels for that back end, and makes the program exit as
# "skipped" on a CPU that lacks it.
isa_deps = {}
foreach isa, isa_args : isas
  guard = static_library(
    'require_' + isa,
    'support/require_isa.c',
    c_args: '-DREQUIRED_ISA="@0@"'.format(isa),
    include_directories: private_includes,
  )
  isa_deps += {
    isa: declare_dependency(
      compile_args: kernel_args + isa_args,
      link_whole: guard,
      dependencies: simt_internal_dep,
    ),
  }
endforeach

# The same back ends without the optimizer plugin, as other compilers and users' own builds have.
plain_isa_deps = {}
foreach isa, isa_dep : isa_deps
  plain_isa_deps += {
    isa: declare_dependency(
      compile_args: kernel_args + isas[isa],
      dependencies: isa_dep.partial_dependency(includes: true, links: true, link_args: true),
    ),
  }
endforeach

# Each directory's tests are in the suite of the same name. Those that run the command on this
# machine are also in the suite "command", which cross and sanitizer builds leave out.
subdir('report')
subdir('gpu')
subdir('cli')
subdir('docs')
subdir('check')
subdir('profile')
subdir('runtime')
subdir('kernel')
subdir('fuzz')
subdir('gallery')
subdir('lint')
subdir('ports')
