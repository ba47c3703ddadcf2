#include "import/import.h"

#include <ge.pb.h>
#include <onnx/onnx_pb.h>

#include <algorithm>

#include "base/unicode.h"
#include "import/binary_proto.h"
#include "import/dump_name.h"
#include "import/file_stream.h"
#include "import/readers.h"
#include "import/text_proto.h"

namespace tilescope {
namespace {

Failure foreign() {
  return fail(Errc::UnknownFormat, "not a graph file: expected ONNX, a GE text dump, .air or .om");
}

Failure otherVendorsModel() {
  return fail(Errc::UnknownFormat,
              "this is another vendor's .om: an Ascend model starts with IMOD");
}

/// Frees a whole parsed file at once, which is several times faster than piece by piece.
template <typename Proto>
class Parsed {
 public:
  Proto& operator*() { return *proto_; }
  Proto* operator->() { return proto_; }

 private:
  static google::protobuf::ArenaOptions largeBlocks() {
    google::protobuf::ArenaOptions options;
    options.start_block_size = options.max_block_size = size_t{64} << 10;
    return options;
  }

  google::protobuf::Arena arena_{largeBlocks()};
#if GOOGLE_PROTOBUF_VERSION < 5026000
  Proto* proto_ = google::protobuf::Arena::CreateMessage<Proto>(&arena_);
#else
  Proto* proto_ = google::protobuf::Arena::Create<Proto>(&arena_);
#endif
};

Result<Graph> readAnyOnnx(const onnx::ModelProto& model, const ImportLimits& limits) {
  if (!model.has_graph())
    return fail(Errc::BadFile, "the file holds no graph; it may be truncated");
  return model.producer_name() == "GE" && model.opset_import().empty() ? readGeOnnx(model, limits)
                                                                       : readOnnx(model, limits);
}

Result<Graph> withWarnings(Result<Graph> graph, const std::vector<Message>& warnings) {
  if (graph) graph->warnings.insert(graph->warnings.end(), warnings.begin(), warnings.end());
  return graph;
}

Result<Graph> readText(FileStream& file, const ImportLimits& limits) {
  file.skip(file.peek().size() - withoutByteOrderMark(file.peek()).size());
  for (const std::string_view field : topLevelFields(file.peek())) {
    if (field == "ir_version" || field == "producer_name") {
      Parsed<onnx::ModelProto> model;
      const auto warnings = TS_TRY(parseTextProto(file.bytes(), limits, *model));
      return withWarnings(readAnyOnnx(*model, limits), warnings);
    }
    if (field == "node") {
      return fail(Errc::UnknownFormat,
                  "this is a TensorFlow graph, or TorchAir's pbtxt dump, which are not read; in "
                  "TorchAir, set debug.graph_dump.type to txt");
    }
    if (field == "graph" || field == "op") {
      const bool isBare = field == "op";
      Parsed<ge::ModelDef> model;
      google::protobuf::Message* top = &*model;
      if (isBare) top = model->add_graph();
      const auto warnings = TS_TRY(parseTextProto(file.bytes(), limits, *top));
      return withWarnings(
          readGeModel(*model, isBare ? Format::GeGraphDef : Format::GeProto, limits), warnings);
    }
  }
  return foreign();
}

/// Protobuf has no signature, so another format's message may parse as GE's. Its operators' types
/// then come out as bytes that no name has.
bool hasReadableTypes(const ge::ModelDef& model) {
  const auto isControl = [](unsigned char c) { return c < ' '; };
  return std::ranges::all_of(model.graph(), [&](const ge::GraphDef& graph) {
    return std::ranges::all_of(graph.op(), [&](const ge::OpDef& op) {
      return !op.type().empty() && std::ranges::none_of(op.type(), isControl);
    });
  });
}

Result<Graph> readAir(FileStream& file, const ImportLimits& limits) {
  // MindIR's second field is its producer's name.
  if (file.peek().substr(0, 64).find("\x12\x09MindSpore") != std::string_view::npos) {
    return fail(Errc::UnknownFormat,
                "MindSpore's MindIR is not read; export the model as AIR or ONNX");
  }
  Parsed<ge::ModelDef> model;
  const Status parsed = parseBinaryProto(file.bytes(), std::nullopt, limits, *model);
  if (!parsed && parsed.error().code == Errc::BadFile) {
    return fail(Errc::BadFile, "not a graph file, or a truncated .air file");
  }
  TS_TRY(Status(parsed));
  if (model->graph().empty() || !hasReadableTypes(*model)) return foreign();
  return readGeModel(*model, Format::Air, limits);
}

Result<Graph> readByContent(FileStream& file, const ImportLimits& limits) {
  const std::string_view start = file.peek();
  if (start.empty()) return fail(Errc::BadFile, "the file is empty");
  if (start.starts_with("IMOD")) return readOm(file, limits);
  if (start.starts_with("PICO")) return otherVendorsModel();
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    return fail(Errc::UnknownFormat, "this is UTF-16 text; save it as UTF-8");
  }
  const auto isControl = [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); };
  if (std::ranges::none_of(start.substr(0, 512), isControl)) return readText(file, limits);

  // The tag of the first field: ONNX's version, or any field of GE's ModelDef.
  if (start.front() == 0x08) {
    Parsed<onnx::ModelProto> model;
    TS_TRY(parseBinaryProto(file.bytes(), std::nullopt, limits, *model));
    return readAnyOnnx(*model, limits);
  }
  if (start.find_first_of("\x0a\x10\x1a\x3a\x5a") == 0) return readAir(file, limits);
  return foreign();
}

Result<Graph> readFile(const std::filesystem::path& path, const ImportLimits& limits) {
  const auto file = TS_TRY(FileStream::open(path, limits));
  Result<Graph> graph = readByContent(*file, limits);
  if (file->fault()) return Failure(*file->fault());
  const bool namedOm = path.extension() == ".om" || path.stem().extension() == ".om";
  if (!graph && namedOm && graph.error().code == Errc::UnknownFormat) {
    return otherVendorsModel();
  }
  return graph;
}

}  // namespace

Result<Graph> importGraph(const std::filesystem::path& path, const ImportLimits& limits) {
  Result<Graph> graph = readFile(path, limits);
  if (!graph) return failIn(path.string(), graph.error());
  if (const auto name = parseDumpName(path.filename().string()); name && !graph->isOnnx()) {
    graph->stage = name->stage;
  }
  return graph;
}

}  // namespace tilescope
