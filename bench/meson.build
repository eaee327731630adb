fs = import('fs')

bench_sources = files(
  'bench.c',
  'compare.c',
  'gallery_run.c',
  'lineup.c',
  'measure.c',
  'overheads.c',
  'page.c',
  'picture.c',
  'results.c',
  'schedules.c',
  'sources.c',
  'table.c',
  'traced.c',
)
bench_deps = [gallery_dep, jansson_dep, dependency('libpng')]
bench_objects = [ispc_entry_points]
launcher_list = []

bench_config = configuration_data()
compiler_name = cc.get_id() == 'clang' ? 'Clang' : cc.get_id().to_upper()
plugin_note = optimizer_wanted.allowed() ? ' with the optimizer plugin' : ''
bench_config.set_quoted('BENCH_C_COMPILER', compiler_name + ' ' + cc.version() + plugin_note)

foreach isa, isa_args : isas
  bench_objects += gallery_kernels[isa]
  foreach lesson : lessons
    launcher_list += f'X(@lesson@, @isa@)'
  endforeach

  bench_objects += static_library(
    'native_' + isa,
    ['native/loops.c', 'native/probes.c'],
    c_args: kernel_args + isa_args + ['-fopenmp-simd', '-DGALLERY_VARIANT=native_' + isa],
    dependencies: gallery_headers_dep,
  )
  foreach name : ['saxpy', 'reduction', 'empty', 'store', 'barriers', 'work']
    launcher_list += f'X(@name@, native_@isa@)'
  endforeach
endforeach

# One copy serves the checker and the profiler, whose findings do not depend on the back end.
traced_isa = 'avx2' in isas ? 'avx2' : 'neon'
bench_config.set_quoted('BENCH_TRACED_ISA', traced_isa)
bench_objects += static_library(
  'gallery_traced',
  gallery_kernel_sources,
  c_pch: '../kernels/pch/precompiled.h',
  c_args: kernel_args + isas[traced_isa] + ['-DSIMT_TRACE', '-DGALLERY_VARIANT=traced'],
  dependencies: gallery_headers_dep,
)
foreach lesson : lessons
  launcher_list += f'X(@lesson@, traced)'
endforeach

ispc_twin_list = []
ispc_target_list = []
bench_config.set('BENCH_ISPC_VERSION', 'NULL')
if ispc.found() and not meson.is_cross_build()
  subdir('ispc')
endif

opencl_dep = dependency('OpenCL', required: get_option('opencl'))
if opencl_dep.found() and cc.has_header('CL/cl.h', dependencies: opencl_dep)
  opencl_sources = ['opencl.c']
  foreach name : lessons + 'empty'
    if fs.exists('opencl' / name + '.c')
      opencl_sources += 'opencl' / name + '.c'
      launcher_list += f'X(@name@, opencl)'
    endif
  endforeach
  bench_sources += files(opencl_sources)
  bench_deps += opencl_dep
else
  bench_sources += files('opencl_absent.c')
endif

embedded_paths = [
  'kernels/gallery.h',
  'bench/ispc/tile.isph',
  'bench/ispc/twin.isph',
  'bench/opencl/prelude.cl',
  'bench/opencl/empty.cl',
]
foreach lesson : lessons
  foreach path : [
    f'kernels/@lesson@/arguments.h',
    f'kernels/@lesson@/kernel.c',
    f'bench/ispc/@lesson@.ispc',
    f'bench/opencl/@lesson@.cl',
  ]
    embedded_paths += fs.exists('..' / path) ? path : []
  endforeach
endforeach
embedded_files = []
foreach path : embedded_paths
  embedded_files += files('..' / path)
endforeach
bench_sources += custom_target(
  output: 'sources.inc',
  command: [find_program('embed_sources.sh'), meson.project_source_root(), embedded_paths],
  depend_files: embedded_files,
  capture: true,
)

bench_config.set('BENCH_LAUNCHERS(X)', ' '.join(launcher_list))
bench_config.set('BENCH_ISPC_TWINS(X)', ' '.join(ispc_twin_list))
bench_config.set('BENCH_ISPC_TARGETS(X)', ' '.join(ispc_target_list))
configure_file(output: 'bench_config.h', configuration: bench_config)

bench_dep = declare_dependency(
  link_with: static_library(
    'bench',
    bench_sources,
    c_args: '-DGALLERY_VARIANT=opencl',
    dependencies: bench_deps,
    link_with: bench_objects,
  ),
  include_directories: include_directories('.'),
  dependencies: bench_deps,
)
command_deps += bench_dep
