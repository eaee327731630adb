# Compiling the kernels is nearly all of the cost: about 0.4 s each with Clang, and several times
# that with GCC or sanitizers. So each back end and compiler takes a few seeds of its own, and
# run-seeds.sh tries any others.
fuzz_batch = 10
fuzz_batches = {'avx512': 2, 'avx2': 8, 'sse': 2, 'neon': 4}
fuzz_is_slow = cc.get_id() != 'clang' or get_option('b_sanitize') != 'none'

fuzz_generator = executable(
  'generate',
  'generate.c',
  'expression.c',
  native: true,
  override_options: 'b_sanitize=none',
  build_by_default: false,
)
fuzz_compare = static_library(
  'fuzz_compare',
  'compare.c',
  'twin.c',
  include_directories: public_includes,
  build_by_default: false,
)

# Random code is not tidy code.
fuzz_args = ['-ffp-contract=off', '-w']

first_seed = 1000 * cc.version().split('.')[0].to_int()
first_seed += host_machine.cpu_family() == 'x86_64' ? 0 : 500
foreach isa, isa_dep : isa_deps
  foreach batch : range(fuzz_is_slow ? 1 : fuzz_batches[isa])
    name = 'fuzz-@0@-@1@'.format(isa, first_seed)
    source = custom_target(
      output: name + '.c',
      command: [fuzz_generator, first_seed.to_string(), fuzz_batch.to_string()],
      capture: true,
    )
    twins = static_library(
      name + '-twins',
      source,
      c_args: fuzz_args + '-DFUZZ_TWINS',
      include_directories: public_includes,
      override_options: 'optimization=0',
      build_by_default: false,
    )
    test(
      name,
      executable(
        name,
        source,
        c_args: fuzz_args + (batch % 4 == 1 ? ['-g'] : []),
        link_with: [fuzz_compare, twins],
        dependencies: batch % 4 == 3 ? plain_isa_deps[isa] : isa_dep,
        build_by_default: false,
      ),
      suite: ['fuzz', isa],
      timeout: test_timeout,
    )
    first_seed += fuzz_batch
  endforeach
endforeach
