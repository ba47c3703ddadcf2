tilescope_plugin(cpu SOURCES backend.cpp block_pool.cpp host.cpp PRIVATE hwy::hwy)
