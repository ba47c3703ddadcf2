tilescope_part(measure
  SOURCES device_pool.cpp estimate.cpp kernel_registry.cpp model_tuner.cpp range_tuner.cpp
          self_test.cpp shard.cpp spec.cpp trial_runner.cpp tuner.cpp
  PUBLIC tilescope_manifest tilescope_profile tilescope_store tilescope_tune)
tilescope_optimise_lightly(tilescope_measure)
