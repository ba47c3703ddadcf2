tilescope_part(tune
  SOURCES gaussian_process.cpp guided_search.cpp search_space.cpp statistics.cpp strategy.cpp
          thresholds.cpp tuning.cpp
  PUBLIC tilescope_run)
