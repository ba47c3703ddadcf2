#include "model/timing/bench.h"

#include "base/hash.h"

namespace tilescope {

Result<std::map<std::string, UserFile>> filesOf(const OnnxModel& model,
                                                const std::filesystem::path& path) {
  if (const auto& absent = model.weights->absentFiles(); !absent.empty())
    return fail(Errc::UnreadableFile, "{}: its weights are absent; put {} beside it", path.string(),
                *absent.begin());
  std::map<std::string, UserFile> files = {{kCompiledInputName, {model.plainFile}}};
  for (const std::filesystem::path& file : model.weights->externalFiles())
    files[path.has_parent_path() ? file.lexically_relative(path.parent_path())
                                 : file.lexically_normal()] = {file};
  for (auto& [name, file] : files) {
    file.hash = TS_TRY(hashFile(file.path));
    file.path = std::filesystem::absolute(file.path);
  }
  return files;
}

std::string hashOfAll(const std::map<std::string, UserFile>& files) {
  std::string hashes;
  for (const auto& [name, file] : files) hashes += file.hash;
  return files.size() == 1 ? hashes : hashOf(hashes);
}

}  // namespace tilescope
