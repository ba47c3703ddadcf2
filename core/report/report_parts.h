#pragma once

// The sections that several kinds of report have.

#include "report/reports.h"

namespace tilescope {

/// Nothing for a format without figures.
Status addGraph(Document& document, const Message& caption, const ReportContent& content,
                const std::stop_token& stop);
void addProvenance(Document& document, const std::vector<Trial>& trials);

}  // namespace tilescope
