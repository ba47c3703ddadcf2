#include "support/files.h"

#include <zlib.h>

#include <array>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"
#include "flags/syntax.h"

namespace tilescope {

namespace fs = std::filesystem;

// Tests that call the core itself see its messages as the programs word them.
const bool kSpellsFieldsAsFlags = (spellFieldsAsFlags(), true);

fs::path sourceFolder() { return TILESCOPE_SOURCE_DIR; }

fs::path sharedFolder() { return sourceFolder().parent_path() / "shared"; }

fs::path example(const std::string& name) { return sourceFolder() / "resources/examples" / name; }

std::string contentOf(const fs::path& path) {
  gzFile file = gzopen(path.c_str(), "rb");
  if (file == nullptr) throw std::runtime_error("cannot open " + path.string());
  std::string content;
  std::array<char, 65536> chunk{};
  for (int count = 0; (count = gzread(file, chunk.data(), chunk.size())) > 0;)
    content.append(chunk.data(), count);
  gzclose(file);
  return content;
}

std::vector<Json> jsonLinesOf(const fs::path& path) {
  const std::string content = contentOf(path);
  std::vector<Json> rows;
  for (const std::string_view line : splitAt(trim(content), "\n"))
    rows.push_back(Json::parse(line));
  return rows;
}

std::string gzipped(std::string_view bytes) {
  const TempFolder folder;
  gzFile file = gzopen((folder / "packed").c_str(), "wb");
  gzwrite(file, bytes.data(), bytes.size());
  gzclose(file);
  std::ifstream packed(folder / "packed", std::ios::binary);
  return {std::istreambuf_iterator<char>(packed), {}};
}

TempFolder::TempFolder() {
  std::string pattern = fs::temp_directory_path() / "tilescope-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view content) const {
  fs::create_directories((path_ / name).parent_path());
  must(writeFile(path_ / name, content));
  return path_ / name;
}

}  // namespace tilescope
