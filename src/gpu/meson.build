gpu_sources = files('comparison.c', 'devices.c', 'occupancy.c', 'replay.c')
gpu_deps = [jansson_dep]
