tilescope_part(draw
  SOURCES canvas.cpp dot.cpp layout.cpp markup.cpp outline.cpp picture.cpp styles.cpp svg.cpp
  PUBLIC tilescope_analysis)
