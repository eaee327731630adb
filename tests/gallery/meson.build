foreach isa, kernels : gallery_kernels
  test(
    'gallery-' + isa,
    executable(
      'kernels_' + isa,
      'kernels.c',
      c_args: '-DGALLERY_VARIANT=' + isa,
      link_with: kernels,
      dependencies: [test_deps, isa_deps[isa], gallery_dep],
      build_by_default: false,
    ),
    suite: ['gallery', isa],
    timeout: test_timeout,
  )
endforeach

foreach name : ['buffers', 'references', 'tasks', 'timing']
  test(
    'gallery-' + name,
    executable(name, name + '.c', dependencies: [test_deps, gallery_dep]),
    suite: 'gallery',
    timeout: test_timeout,
  )
endforeach

foreach name : ['bench', 'compare']
  test(
    'gallery-' + name,
    find_program(name + '.sh'),
    args: simt_command,
    protocol: 'tap',
    suite: ['gallery', 'command'],
    timeout: test_timeout,
  )
endforeach
