cpu_sources = files('isa.c')
cpu_deps = []
