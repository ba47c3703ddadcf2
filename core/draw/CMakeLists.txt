tilescope_part(draw
  SOURCES brief_shapes.cpp canvas.cpp dot.cpp frames.cpp layout.cpp markup.cpp node_kinds.cpp
          outline.cpp picture.cpp repeats.cpp styles.cpp svg.cpp
  PUBLIC tilescope_analysis)
