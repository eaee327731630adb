test(
  'gpu',
  executable(
    'test_gpu',
    'test_occupancy.c',
    'test_replay.c',
    c_args: '-DDATA_DIRECTORY="@0@"'.format(meson.current_source_dir() / 'data'),
    dependencies: test_deps,
  ),
  suite: 'gpu',
  timeout: test_timeout,
)
