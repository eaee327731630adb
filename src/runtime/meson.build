runtime_sources = files(
  'platform.c',
)

# Static, because the shared library needs libstdc++ and, from Boost 1.87 on, hides the C names.
boost_context = cc.find_library('boost_context', static: true)

runtime_deps = [dependency('threads'), cc.find_library('m', required: false), boost_context]
