tilescope_part(store
  SOURCES database.cpp model_runs.cpp schema.cpp store.cpp
  PUBLIC tilescope_run
  PRIVATE $<IF:$<TARGET_EXISTS:SQLite3::SQLite3>,SQLite3::SQLite3,SQLite::SQLite3>)
tilescope_optimise_lightly(tilescope_store)
