#include "model/hand_over.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/text.h"

namespace tilescope {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = "pieces.json";
constexpr const char* kPieceScriptName = "run_pieces.py";
constexpr const char* kPieceScript =
#include "run_pieces.py.inc"
    ;

Json tensorJson(const Analysis& piece, TensorId id) {
  const TensorDesc desc = piece.graph().tensors[id].stored.value_or(TensorDesc());
  Json shape = desc.shape ? Json::array() : Json();
  for (size_t axis = 0; desc.shape && axis < desc.shape->size(); ++axis) {
    const bool isNamed = axis < desc.dimNames.size() && !desc.dimNames[axis].empty();
    shape.push_back(isNamed ? Json(desc.dimNames[axis]) : Json((*desc.shape)[axis]));
  }
  return {{"name", piece.graph().tensors[id].name}, {"dtype", nameOf(desc.type)}, {"shape", shape}};
}

Json manifestOf(const FixPlan& plan) {
  std::vector<std::string> modelInputs;
  std::map<std::string, Json> sources;
  Json pieces = Json::array();
  for (const Piece& piece : plan.pieces) {
    const Subgraph& root = piece.asWritten.graph().subgraphs[kRoot];
    Json inputs = Json::array();
    Json outputs = Json::array();
    for (const TensorId id : root.inputs) {
      const auto [source, isModelInput] =
          sources.try_emplace(piece.asWritten.graph().tensors[id].name);
      if (isModelInput) modelInputs.push_back(source->first);
      inputs.emplace_back(tensorJson(piece.asWritten, id))["from"] = source->second;
    }
    for (const TensorId id : root.outputs) {
      outputs.push_back(tensorJson(piece.asWritten, id));
      sources.try_emplace(outputs.back()["name"], piece.path.filename().string());
    }
    pieces.push_back({{"path", piece.path.filename().string()},
                      {"runs_on", piece.runsOnHost ? "host" : "npu"},
                      {"inputs", inputs},
                      {"outputs", outputs}});
  }
  return {{"format", "tilescope-pieces"}, {"version", 1},
          {"inputs", modelInputs},        {"values", plan.values},
          {"outputs", plan.outputs},      {"pieces", pieces}};
}

std::string stemOf(fs::path model) {
  if (model.extension() == ".gz") model.replace_extension();
  return model.stem();
}

}  // namespace

Result<PieceList> readPieceList(const fs::path& folder) try {
  PieceList list{folder / kManifestName};
  if (std::error_code absent; !fs::exists(list.manifest, absent))
    return fail(Errc::UnknownFormat,
                "{}: this is not a folder that `fix` wrote, since it has no {}", folder.string(),
                kManifestName);
  const Result<Json> json = parseJson(TS_TRY(readTextFile(list.manifest)));
  if (!json) return failIn(list.manifest.string(), json.error());
  for (const Json& piece : json->at("pieces"))
    list.pieces.push_back(folder / piece.at("path").get<std::string>());
  if (list.pieces.empty() || json->at("version") != 1)
    return fail(Errc::BadJson, "{}: it lists no piece, or is of a newer release",
                list.manifest.string());
  json->at("outputs").get_to(list.outputs);
  json->at("values").get_to(list.values);
  return list;
} catch (const Json::exception& problem) {
  return failIn((folder / kManifestName).string(), badJson(problem).value());
}

bool namesOnnxFile(const fs::path& output) {
  std::error_code absent;
  return lowerCase(output.extension().string()) == ".onnx" && !fs::is_directory(output, absent);
}

Result<HandOver> HandOver::plan(StaticModel& fixed, const fs::path& model, const fs::path& output) {
  std::vector<Piece>& pieces = fixed.plan.pieces;
  if (namesOnnxFile(output)) {
    if (pieces.size() > 1)
      return fail(Errc::Usage, "{}: the model becomes {} pieces, so name a folder", output.string(),
                  pieces.size());
    pieces.front().path = output;
    return HandOver(fixed, output.parent_path(), false);
  }
  for (size_t i = 0; i < pieces.size(); ++i) {
    const std::string kind =
        pieces.size() == 1 ? "static"
                           : fmt::format("{}_{}", i + 1, pieces[i].runsOnHost ? "host" : "npu");
    pieces[i].path = output / fmt::format("{}_{}.onnx", stemOf(model), kind);
  }
  return HandOver(fixed, output, true);
}

std::vector<fs::path> HandOver::files() const {
  std::vector<fs::path> all;
  // The weights come first and the manifest last, so that no file ever names one that is missing.
  for (const Piece& piece : fixed_->plan.pieces)
    all.insert(all.end(), {weightsFileOf(piece.path), piece.path});
  if (fixed_->models.size() > 1) all.push_back(folder_ / kPieceScriptName);
  if (hasManifest_) all.push_back(folder_ / kManifestName);
  return all;
}

Result<std::vector<fs::path>> HandOver::writeAside(const std::stop_token& stop) {
  // On the same file system, so that a rename can move the files.
  fs::path nearest = fs::absolute(folder_ / ".").lexically_normal();
  for (std::error_code absent; !fs::exists(nearest, absent) && nearest.has_relative_path();)
    nearest = nearest.parent_path();
  aside_ = TS_TRY(ScratchFolder::make(nearest));
  std::vector<fs::path> pieces;
  for (size_t i = 0; i < fixed_->models.size(); ++i) {
    pieces.push_back(aside_->path() / fixed_->plan.pieces[i].path.filename());
    TS_TRY(writeOnnxModel(fixed_->models[i], pieces.back(), stop));
  }
  if (hasManifest_)
    TS_TRY(writeFile(aside_->path() / kManifestName, prettyJson(manifestOf(fixed_->plan))));
  if (pieces.size() > 1) TS_TRY(writeFile(aside_->path() / kPieceScriptName, kPieceScript));
  return pieces;
}

Result<std::vector<fs::path>> HandOver::publish() {
  std::error_code error;
  if (!folder_.empty()) fs::create_directories(folder_, error);
  if (error) return fail(Errc::UnwritableFile, "{}: {}", folder_.string(), error.message());
  std::vector<fs::path> written;
  for (const fs::path& file : files()) {
    if (!fs::exists(aside_->path() / file.filename(), error)) continue;
    fs::rename(aside_->path() / file.filename(), file, error);
    if (error) return fail(Errc::UnwritableFile, "{}: {}", file.string(), error.message());
    written.push_back(file);
  }
  return written;
}

}  // namespace tilescope
