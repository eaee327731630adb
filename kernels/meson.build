# The lessons, in the order to read them. Each is a directory here.
lessons = [
  'saxpy',
  'mandelbrot',
  'newton',
  'black_scholes',
  'binomial',
  'stencil',
  'spmv',
  'ambient_occlusion',
  'convolution',
  'transpose',
  'matmul',
  'matmul_register',
  'nbody',
  'reduction',
  'shuffle_reduction',
  'softmax',
  'histogram',
  'compaction',
  'sort',
]

gallery_includes = include_directories('.')
gallery_kernel_sources = []
reference_sources = []
lesson_list = []
foreach lesson : lessons
  gallery_kernel_sources += files(lesson / 'kernel.c')
  reference_sources += files(lesson / 'reference.c')
  lesson_list += f'X(@lesson@)'
endforeach

configure_file(
  output: 'gallery_lessons.h',
  configuration: {'GALLERY_LESSONS(X)': ' '.join(lesson_list)},
)

# The headers without the library, so that nothing here waits for it.
gallery_headers_dep = declare_dependency(
  compile_args: '-DGALLERY_LINKED',
  include_directories: gallery_includes,
  dependencies: simt_internal_dep.partial_dependency(
    compile_args: true,
    includes: true,
    sources: true,
  ),
)

gallery_kernels = {}
foreach isa, isa_args : isas
  gallery_kernels += {
    isa: static_library(
      'gallery_' + isa,
      gallery_kernel_sources,
      c_pch: 'pch/precompiled.h',
      c_args: kernel_args + isa_args + ['-DGALLERY_VARIANT=' + isa],
      dependencies: gallery_headers_dep,
    ),
  }
endforeach

gallery_library = static_library(
  'gallery',
  reference_sources + files('problem.c', 'registry.c'),
  # "Scalar C" must be scalar.
  c_args: ['-fno-tree-vectorize', '-fno-tree-slp-vectorize', '-fno-math-errno'],
  dependencies: gallery_headers_dep,
)

# All but the kernels.
gallery_dep = declare_dependency(
  link_with: gallery_library,
  dependencies: [gallery_headers_dep, simt_internal_dep],
)
