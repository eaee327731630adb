# Every target of each instruction set, its natural width first. Later versions of ISPC have other
# names for some, and still take these.
ispc_targets = {
  'avx512': [
    'avx512skx-i32x16',
    'avx512skx-i16x32',
    'avx512skx-i8x64',
    'avx512skx-i32x8',
    'avx512skx-i32x4',
  ],
  'avx2': ['avx2-i32x8', 'avx2-i32x16', 'avx2-i16x16', 'avx2-i8x32', 'avx2-i32x4', 'avx2-i64x4'],
  'sse': ['sse4-i32x4', 'sse4-i32x8', 'sse4-i16x8', 'sse4-i8x16'],
  'neon': ['neon-i32x4', 'neon-i32x8'],
}

# A target takes seconds to compile, so only those that this CPU is likely to be timed on are.
ispc_isas = get_option('ispc_isas')
if 'auto' in ispc_isas
  ispc_isas = []
  if host_machine.cpu_family() == 'x86_64'
    foreach isa, macro : {'avx512': '__AVX512BW__', 'avx2': '__AVX2__'}
      if cc.get_define(macro, args: '-march=native') != ''
        ispc_isas += isa
      endif
    endforeach
  endif
  if ispc_isas.length() == 0
    ispc_isas = 'neon' in isas ? ['neon'] : ['sse']
  endif
endif

ispc_lessons = []
ispc_inputs = files('tile.isph', 'twin.isph')
include_lines = []
foreach lesson : lessons
  if fs.exists(lesson + '.ispc')
    ispc_lessons += lesson
    ispc_inputs += files(lesson + '.ispc', '../../kernels' / lesson / 'arguments.h')
    include_lines += f'#include "@lesson@.ispc"'
  endif
endforeach
all_twins = configure_file(
  output: 'twins.ispc',
  command: ['printf', '%s\\n', include_lines],
  capture: true,
)

foreach isa : isas.keys()
  foreach target : isa in ispc_isas ? ispc_targets[isa] : []
    symbol = target.underscorify()
    bench_sources += custom_target(
      input: all_twins,
      output: symbol + '.o',
      depend_files: ispc_inputs,
      command: [
        ispc,
        '@INPUT@',
        ['-o', '@OUTPUT@', '--target=' + target, '-DTWIN_TARGET=' + symbol],
        ['-O3', '--pic', '--wno-perf'],
        ['-I', meson.current_source_dir(), '-I', meson.project_source_root() / 'kernels'],
      ],
    )
    ispc_target_list += f'X("@isa@", "@target@")'
    foreach lesson : ispc_lessons
      ispc_twin_list += f'X(@lesson@, @symbol@, "@target@")'
    endforeach
  endforeach
endforeach

# "Intel(r) Implicit SPMD Program Compiler (Intel(r) ISPC), 1.17.0 (build ..."
ispc_version = run_command(ispc, '--version', check: true).stdout().split(', ')[1].split(' ')[0]
bench_config.set_quoted('BENCH_ISPC_VERSION', 'ISPC ' + ispc_version)
