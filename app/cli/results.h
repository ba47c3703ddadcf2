// Each result as text, with its warnings.
#pragma once

#include "cli/terminal.h"
#include "flags/commands.h"

namespace tilescope {

// graph_results.cpp
void print(Terminal& terminal, const api::InspectResult& result);
void print(Terminal& terminal, const api::DiffResult& result);
void print(Terminal& terminal, const api::ExtractResult& result);
void print(Terminal& terminal, const api::StagesResult& result);
void print(Terminal& terminal, const api::GearsResult& result);
void print(Terminal& terminal, const api::PartitionResult& result);
void print(Terminal& terminal, const api::ExplainResult& result);
void print(Terminal& terminal, const api::SweepResult& result);
void print(Terminal& terminal, const api::FixResult& result);
void print(Terminal& terminal, const api::TimeResult& result);

// kernel_results.cpp
void print(Terminal& terminal, const api::TileResult& result);
void print(Terminal& terminal, const api::RunResult& result);
void print(Terminal& terminal, const api::WorkloadsResult& result);
void print(Terminal& terminal, const api::DevicesResult& result);
void print(Terminal& terminal, const api::NewKernelResult& result);
void print(Terminal& terminal, const api::SocsResult& result);
void print(Terminal& terminal, const api::TuneResult& result);
void printTrials(Terminal& terminal, const std::vector<Trial>& trials);

// record_results.cpp
void print(Terminal& terminal, const api::ReplayResult& result);
void print(Terminal& terminal, const api::ReportResult& result);
void print(Terminal& terminal, const api::ProfileResult& result);
void print(Terminal& terminal, const api::EstimateResult& result);
void print(Terminal& terminal, const api::DatabaseResult& result);

}  // namespace tilescope
