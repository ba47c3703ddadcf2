tilescope_part(timeline
  SOURCES advice.cpp estimate.cpp l2_rule.cpp pipe_model.cpp record.cpp replay.cpp timeline.cpp
          verdict.cpp
  PUBLIC tilescope_soc)
tilescope_embed(tilescope_timeline pipe_model.json)
