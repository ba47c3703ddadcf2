// The pure functions that put results into words, tables and drawings. The terminal, the window and
// the reports all show the same ones.
#pragma once

#include "base/text.h"
#include "draw/canvas.h"
#include "draw/styles.h"
#include "op/plan_drawings.h"
#include "report/bar_charts.h"
#include "report/cut_strip.h"
#include "report/estimate_tables.h"
#include "report/fix_tables.h"
#include "report/gear_drawing.h"
#include "report/overview.h"
#include "report/partition_tables.h"
#include "report/run_tables.h"
#include "report/self_test_text.h"
#include "report/stage_table.h"
#include "report/timeline_drawing.h"
#include "report/timing_tables.h"
#include "report/tuning_drawings.h"
#include "report/tuning_tables.h"
#include "report/verdict_text.h"
#include "report/workload_tables.h"
