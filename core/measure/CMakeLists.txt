tilescope_part(measure
  SOURCES estimate.cpp model_tuner.cpp range_tuner.cpp self_test.cpp shard.cpp spec.cpp tuner.cpp
          workbench.cpp
  PUBLIC tilescope_manifest tilescope_profile tilescope_store tilescope_tune)
