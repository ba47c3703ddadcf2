#include <fmt/format.h>

#include "support/command.h"
#include "support/support.h"

namespace tilescope {
namespace {

/// An input, a node with `_meta`, and one with no shape at all.
std::string dumpOf(int rows, const std::string& sizes) {
  return R"(name: "graph_1"
      op { name: "x" type: "Data"
           output_desc { dtype: DT_FLOAT shape { dim: )" +
         std::to_string(rows) + R"( dim: 64 } } }
      op { name: "a" type: "Relu" input: "x:0" input_desc { dtype: DT_FLOAT }
           output_desc { dtype: DT_FLOAT attr { key: "_meta" value {
             s: "Tensor(dtype=torch.float32, shape=torch.Size([)" +
         sizes + R"text(])" } } } }
      op { name: "b" type: "Cast" input: "a:0"
           input_desc { dtype: DT_FLOAT } output_desc { dtype: DT_FLOAT } }
      op { name: "c" type: "Neg" input: "b:0"
           input_desc { dtype: DT_FLOAT } output_desc { dtype: DT_FLOAT } })text";
}

TEST(TorchAir, ShapesComeFromTheMetaText) {
  const Analysis fixed = analyse(dumpOf(8, "8, 64"));
  EXPECT_EQ(shapeOf(fixed, "a:0"), "[8, 64]");
  EXPECT_EQ(fixed.partition().staticShare(), 1);
  EXPECT_THAT(fixed.graph().warnings.at(0).text(), HasSubstr("no shape for 2 tensors"));
  const Analysis free =
      analyse(dumpOf(-1, "Max(1, s0), 64"), withOptions({{kThresholdOption, "1"}}));
  EXPECT_EQ(shapeOf(free, "a:0"), "[?, 64]");
  EXPECT_EQ(free.partition().staticShare(), 0);
}

TEST(TorchAir, AFolderOpensAtItsOptimizedGraph) {
  const TempFolder folder;
  folder.write("dynamo_optimized_graph_1.txt", dumpOf(8, "8, 64"));
  folder.write("dynamo_original_graph_1.txt", dumpOf(8, "8, 64"));
  folder.write("notes.txt", "Not a dump.");
  EXPECT_THAT(command({"inspect", folder.path()}).err,
              HasSubstr("opened dynamo_optimized_graph_1.txt, of 2"));
}

TEST(OtherFormats, AreRefusedByName) {
  EXPECT_THAT(errorOf(importBytes("node {\n  name: \"x\"\n  op: \"Data\"\n}\n")),
              HasSubstr("to txt"));
  EXPECT_THAT(errorOf(importBytes("\n\x01"
                                  "1\x12\x09MindSpore")),
              HasSubstr("MindIR is not read"));
  EXPECT_THAT(errorOf(importBytes(":\x09\x32\x07\n\x01n\x12\x02\x08\x01")),
              HasSubstr("not a graph file"));
}

}  // namespace
}  // namespace tilescope
