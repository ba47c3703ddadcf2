#pragma once

#include "analysis/gear_options.h"
#include "analysis/padding_risk.h"
#include "api/choices.h"

namespace tilescope::api {

struct GearsRequest {
  GearOptions options;
  /// Optional. Every gear is then tried on this model, and the result has a whole `atc` command.
  Source model;
  /// Judges padding from the graph alone, without running the model in ONNX Runtime.
  bool skipsMeasuring = false;
  /// The chip of that command.
  std::string soc;
  /// An SVG file for the chart of the waste.
  std::filesystem::path output;
};

struct GearsResult {
  GearAdvice advice;
  std::vector<Message> warnings;
  /// Only with a model: for each of its dimensions that the gears pad.
  std::vector<PaddingRisk> padding;
};

/// Chooses the gears that waste least padding on a log of real requests.
Result<GearsResult> gears(Services& services, const GearsRequest& request,
                          const Monitor& monitor = {});
std::string jsonOf(const GearsResult& result);

/// Pairs the model's free dimensions with the log's columns, so that a form can ask about the rest.
Result<ColumnMatch> matchGearColumns(Services& services, const GearsRequest& request);

}  // namespace tilescope::api
