check_sources = files(
  'access.c',
  'bounds.c',
  'buffers.c',
  'checker.c',
  'clock.c',
  'convergence.c',
  'element.c',
  'log.c',
  'order.c',
  'races.c',
  'shadow.c',
  'sites.c',
  'taint.c',
  'unwritten.c',
  'waiting.c',
)
check_deps = [jansson_dep]
