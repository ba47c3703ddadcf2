// Ties each request's fields to its command's flags.
#pragma once

#include "api/database.h"
#include "api/devices.h"
#include "api/diff.h"
#include "api/estimate.h"
#include "api/explain.h"
#include "api/extract.h"
#include "api/fix.h"
#include "api/gears.h"
#include "api/inspect.h"
#include "api/new_kernel.h"
#include "api/partition.h"
#include "api/profile.h"
#include "api/replay.h"
#include "api/report.h"
#include "api/run.h"
#include "api/socs.h"
#include "api/stages.h"
#include "api/sweep.h"
#include "api/tile.h"
#include "api/time.h"
#include "api/tune.h"
#include "api/workloads.h"
#include "flags/syntax.h"

namespace tilescope {

// graph_commands.cpp
void describe(Syntax& syntax, api::InspectRequest& request);
void describe(Syntax& syntax, api::DiffRequest& request);
void describe(Syntax& syntax, api::ExtractRequest& request);
void describe(Syntax& syntax, api::StagesRequest& request);
void describe(Syntax& syntax, api::GearsRequest& request);
void describe(Syntax& syntax, api::PartitionRequest& request);
void describe(Syntax& syntax, api::ExplainRequest& request);
void describe(Syntax& syntax, api::SweepRequest& request);
void describe(Syntax& syntax, api::FixRequest& request);
void describe(Syntax& syntax, api::TimeRequest& request);

// kernel_commands.cpp
void describe(Syntax& syntax, api::TileRequest& request);
void describe(Syntax& syntax, api::RunRequest& request);
void describe(Syntax& syntax, api::WorkloadsRequest& request);
void describe(Syntax& syntax, api::DevicesRequest& request);
void describe(Syntax& syntax, api::NewKernelRequest& request);
void describe(Syntax& syntax, api::SocsRequest& request);
void describe(Syntax& syntax, api::TuneRequest& request);

// record_commands.cpp
void describe(Syntax& syntax, api::ReplayRequest& request);
void describe(Syntax& syntax, api::ReportRequest& request);
void describe(Syntax& syntax, api::ProfileRequest& request);
void describe(Syntax& syntax, api::EstimateRequest& request);
void describe(Syntax& syntax, api::DatabaseRequest& request);

}  // namespace tilescope
