compare_sources = files('buffers.c', 'timing.c')
compare_deps = []
