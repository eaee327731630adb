runtime_sources = files(
  'block.c',
  'device.c',
  'dispatch.c',
  'division.c',
  'error.c',
  'event.c',
  'fault.c',
  'fiber.c',
  'host.c',
  'job.c',
  'launch.c',
  'lock.c',
  'memory.c',
  'notify.c',
  'platform.c',
  'platform_signal.c',
  'pool.c',
  'print.c',
  'process.c',
  'queue.c',
  'registry.c',
  'schedule.c',
  'settings.c',
  'shared.c',
  'stream.c',
  'worker.c',
)

# The archive comes first, because the shared library needs libstdc++.
boost_context = cc.find_library('boost_context', static: true, required: false)
if not boost_context.found() or not get_option('static_boost')
  boost_context = cc.find_library('boost_context')
endif

runtime_deps = [boost_context]
if not cc.has_function('jump_fcontext', dependencies: boost_context)
  runtime_deps += declare_dependency(compile_args: '-DSIMT_BOOST_HAS_CXX_NAMES')
endif
