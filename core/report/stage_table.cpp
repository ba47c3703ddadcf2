#include "report/stage_table.h"

namespace tilescope {

Table stageTable(const StageHistory& history) {
  const DumpFolder& folder = history.folder;
  Table table{{{""}, {"Stage"}, {"File"}}};
  const bool hasNode = history.states.front() != StageState::NotAsked;
  if (hasNode) table.columns.insert(table.columns.begin() + 2, {{"Node"}, {"Outputs"}});
  for (size_t i = 0; i < folder.files.size(); ++i) {
    const DumpFile& file = folder.files[i];
    std::vector<std::string> cells = {i == folder.best ? Message("best").text() : "",
                                      file.name.stage, file.path.filename()};
    if (hasNode)
      cells.insert(cells.begin() + 2, {stateName(history.states[i]), history.outputs[i]});
    table.rows.push_back({std::move(cells)});
  }
  return table;
}

}  // namespace tilescope
