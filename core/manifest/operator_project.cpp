#include "manifest/operator_project.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "source/cpp_types.h"
#include "source/declarations.h"
#include "source/host_code.h"
#include "source/source_text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

// The vendor's libraries have an operator up to this many folders below their root.
constexpr int kFoldersAbove = 4;
constexpr size_t kMostFoldersSearched = 20'000;
constexpr std::string_view kToolkitHeaderWords =
    "adv_api/ ascendc/ basic_api/ impl/dav_ kernel_basic kernel_common.h kernel_operator "
    "kernel_tiling/ "
    "kernel_type.h kernel_utils.h lib/ simt_api/ utils/debug/";

/// Files or folders, in the order of their names.
std::vector<fs::path> listFolder(const fs::path& folder, bool wantsFolders) {
  std::vector<fs::path> found;
  std::error_code unreadable;
  for (fs::directory_iterator at(folder, unreadable), end; at != end; at.increment(unreadable)) {
    const std::string name = at->path().filename();
    if (at->is_directory(unreadable) == wantsFolders && !name.starts_with('.') && name != "tests")
      found.push_back(*at);
  }
  std::ranges::sort(found);
  return found;
}

bool fileMentions(const fs::path& file, std::string_view word) {
  return readTextFile(file, kMaxSourceBytes).value_or("").find(word) != std::string::npos;
}

Result<fs::path> findEntryFile(const fs::path& path) {
  std::error_code absent;
  if (!fs::is_directory(path, absent)) return path;
  const fs::path folder = fs::is_directory(path / "op_kernel", absent) ? path / "op_kernel" : path;
  fs::path usual = folder / (folder.parent_path().filename().string() + ".cpp");
  if (fs::exists(usual, absent)) return usual;
  std::vector<std::string> names;
  for (const fs::path& file : listFolder(folder, false)) {
    const bool isSource = file.extension() == ".cpp" || file.extension() == ".asc";
    // The others are for the 950.
    if (isSource && !file.stem().string().ends_with("_apt") && fileMentions(file, "__global__"))
      names.push_back(file.filename());
  }
  if (names.size() == 1) return folder / names.front();
  return names.empty()
             ? fail(Errc::Usage, "no source in {} has a __global__ function", folder.string())
             : fail(Errc::Usage, "{} has several kernels; name one of {}", folder.string(),
                    listText(names, 8));
}

/// From the nearest on, up to the root of the repository.
std::vector<fs::path> foldersAbove(fs::path folder) {
  std::vector<fs::path> folders;
  std::error_code absent;
  for (int i = 0; i <= kFoldersAbove && folder.parent_path().has_relative_path();
       ++i, folder = folder.parent_path()) {
    folders.push_back(folder);
    if (fs::exists(folder / ".git", absent) || fs::exists(folder / "LICENSE", absent)) break;
  }
  return folders;
}

fs::path searchForHeader(const fs::path& source, std::string_view name) {
  constexpr int kLevelsBelow = 4;
  for (const fs::path& above : foldersAbove(source.parent_path())) {
    std::vector<fs::path> folders = {above};
    for (size_t begin = 0, level = 0;
         level <= kLevelsBelow && folders.size() < kMostFoldersSearched; ++level) {
      for (const size_t end = folders.size(); begin < end; ++begin) {
        if (folders[begin].filename() == "op_host") continue;
        if (!findHeaderIn(folders[begin], name).empty()) return folders[begin];
        if (level < kLevelsBelow)
          std::ranges::copy(listFolder(fs::path(folders[begin]), true),
                            std::back_inserter(folders));
      }
    }
  }
  return {};
}

Status findIncludeFolders(OperatorProject& project) {
  std::set<std::string, std::less<>> sought;
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    const std::string text = TS_TRY(wholeSourceOf(project.source, project.includeFolders)).text;
    const Declarations source(text);
    for (const CppToken& token : source.tokens()) {
      const std::string_view name = token.isDirective() ? includedName(token.text) : "";
      const auto isToolkits = [&](std::string_view start) { return name.starts_with(start); };
      if (name.empty() || name.data()[-1] != '"' || isHostHeader(name) ||
          std::ranges::any_of(splitAt(kToolkitHeaderWords, " "), isToolkits) ||
          !sought.emplace(name).second)
        continue;
      const fs::path folder = searchForHeader(project.source, name);
      hasGrown = !folder.empty() && std::ranges::count(project.includeFolders, folder) == 0;
      if (!hasGrown) continue;
      project.includeFolders.push_back(folder);
      break;
    }
  }
  return {};
}

std::vector<DataType> typesIn(CppTokens list, CppTokens file) {
  // A list may be a variable.
  if (list.size() == 1) list = insideOf(file, findToken(file, "{", findToken(file, list[0].text)));
  std::vector<DataType> types;
  for (const CppToken& token : list) {
    if (token.text.starts_with("DT_"))
      types.push_back(parseCppType(token.text).value_or(DataType::Undefined));
  }
  return types;
}

/// A chip's own configuration lists the tensors again, and the first list counts.
void readDefinition(CppTokens tokens, std::vector<OperatorProject::Tensor>& tensors) {
  for (size_t at = 0; at + 2 < tokens.size(); ++at) {
    if ((tokens[at] != "Input" && tokens[at] != "Output") ||
        tokens[at + 2].kind != CppToken::Kind::Quoted)
      continue;
    const std::string_view quoted = tokens[at + 2].text;
    OperatorProject::Tensor tensor{std::string(quoted.substr(1, quoted.size() - 2)),
                                   tokens[at] == "Output"};
    if (std::ranges::any_of(tensors, [&](const auto& other) {
          return other.name == tensor.name && other.isOutput == tensor.isOutput;
        }))
      continue;
    const CppTokens chain = tokens.subspan(at, findToken(tokens, ";", at) - at);
    tensor.isList = hasToken(chain, "DYNAMIC");
    tensor.types = typesIn(
        insideOf(chain,
                 std::min(findToken(chain, "DataType"), findToken(chain, "DataTypeList")) + 1),
        tokens);
    tensors.push_back(std::move(tensor));
  }
}

/// The vendor's libraries list the operators that are built without it.
bool isBuiltWithAutoSync(const fs::path& project) try {
  std::string name = project.filename();
  std::erase(name, '_');
  for (const fs::path& folder : foldersAbove(project)) {
    const auto table = readTextFile(folder / "scripts/kernel/binary_config/ascendc_config.json")
                           .and_then(parseJson);
    for (const Json& row : table.value_or(Json::array())) {
      const Json setting = row.value("auto_sync", Json(true));
      const Json chips = row.value("compute_units", Json::array());
      if (equalsIgnoringCase(row.value("name", ""), name) &&
          std::find(chips.begin(), chips.end(), "ascend910b") != chips.end())
        return setting.is_object() ? setting.value("ascend910b", true) : setting.get<bool>();
    }
  }
  return true;
} catch (const Json::exception&) {
  return true;
}

/// Those of `op_host` itself, or else of a folder within it that is not for the 950.
std::vector<fs::path> findTilingHeaders(const fs::path& project) {
  std::vector<fs::path> folders = listFolder(project / "op_host", true);
  folders.insert(folders.begin(), project / "op_host");
  std::vector<fs::path> headers;
  for (size_t i = 0; i < folders.size() && headers.empty(); ++i) {
    std::ranges::copy_if(
        listFolder(folders[i], false), std::back_inserter(headers), [&](const fs::path& file) {
          const bool isFor950 =
              folders[i].filename() == "arch35" || file.stem().string().ends_with("arch35");
          return file.extension() == ".h" && !isFor950 &&
                 fileMentions(file, "BEGIN_TILING_DATA_DEF");
        });
  }
  return headers;
}

void readHostFolder(const fs::path& folder, OperatorProject& project) {
  project.tilingHeaders = findTilingHeaders(folder);
  for (const fs::path& file : listFolder(folder / "op_host", false)) {
    if (file.extension() != ".cpp" || !project.tensors.empty()) continue;
    const std::string text = readTextFile(file, kMaxSourceBytes).value_or("");
    if (text.find("OpDef") != std::string::npos) readDefinition(tokenise(text), project.tensors);
  }
}

/// The words in capitals that the build's file beside the source sets, as `NAME=…`.
std::vector<std::string> findBuildMacros(const fs::path& folder) {
  const std::string text = readTextFile(folder / "CMakeLists.txt", kMaxSourceBytes).value_or("");
  std::vector<std::string> names;
  for (std::string_view word : splitAt(text, " \t\n(\"")) {
    if (word.starts_with("-D")) word.remove_prefix(2);
    const std::string name(word.substr(0, word.find('=')));
    if (name != word && !name.empty() && name == upperCase(name)) names.push_back(name);
  }
  return names;
}

}  // namespace

Result<OperatorProject> readOperatorProject(const fs::path& path) {
  const fs::path whole = (fs::absolute(path) / "").lexically_normal().parent_path();
  OperatorProject project{TS_TRY(findEntryFile(whole))};
  TS_TRY(findIncludeFolders(project));
  project.buildMacros = findBuildMacros(project.source.parent_path());
  if (project.source.parent_path().filename() != "op_kernel") return project;
  const fs::path folder = project.source.parent_path().parent_path();
  readHostFolder(folder, project);
  // An operator that borrows another's code may borrow its tiling too.
  std::set<fs::path> borrowed = TS_TRY(wholeSourceOf(project.source, project.includeFolders)).files;
  for (const fs::path& file : listFolder(folder / "op_host", false)) {
    if (project.tilingHeaders.empty() && file.extension() == ".cpp")
      borrowed.merge(wholeSourceOf(file).value_or(WholeSource()).files);
  }
  std::set<fs::path> lenders;
  for (const fs::path& file : borrowed) {
    const fs::path side = file.parent_path().filename();
    if (side == "op_kernel" || side == "op_host") lenders.insert(file.parent_path().parent_path());
  }
  lenders.erase(folder);
  for (const fs::path& lender : lenders)
    std::ranges::copy(findTilingHeaders(lender), std::back_inserter(project.tilingHeaders));
  project.hasAutoSync = isBuiltWithAutoSync(folder);
  return project;
}

}  // namespace tilescope
