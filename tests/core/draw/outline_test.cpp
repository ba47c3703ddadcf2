#include <fmt/format.h>

#include "analysis/node_search.h"
#include "draw/brief_shapes.h"
#include "draw/styles.h"
#include "support/support.h"

namespace tilescope {
namespace {

Analysis layeredModel() { return analyse(layeredDump(40)); }

std::shared_ptr<const Outline> outlineOf(const Analysis& analysis,
                                         Grouping grouping = Grouping::Scope) {
  return std::make_shared<const Outline>(analysis, nodesOnDataPaths(analysis.graph()), grouping);
}

TEST(Outline, StacksLayersAndFoldsShapeArithmetic) {
  const Analysis analysis = layeredModel();
  LayoutCache layouts;
  const Picture top =
      must(drawGroup(analysis.graph(), outlineOf(analysis), Outline::kTop, layouts));
  std::vector<std::string> texts;
  for (const NodeStyle& style : stylesOf(analysis, top, {analysis, ColourBy::Cluster},
                                         {analysis.graph(), analysis.shapes()})) {
    texts.push_back(style.shares.empty() ? style.subtitle : style.title + ", " + style.detail);
  }
  EXPECT_THAT(texts, UnorderedElementsAre("x", "mask", "layer.* ×40, 90.0% static", "head"));
}

TEST(Outline, AGroupCountsTheNodesThatAreHiddenBehindIt) {
  std::string lines = "x Data ?\n";
  for (int layer = 0; layer < 120; ++layer) {
    lines += fmt::format(
        "l{0}/size Shape {1}\nl{0}/half Op l{0}/size ?\nl{0}/a Op {1} l{0}/half ?\n"
        "l{0}/b Op l{0}/a ?\nl{0}/c Op l{0}/b ?\n",
        layer, layer == 0 ? "x" : fmt::format("l{}/c", layer - 1));
  }
  const Analysis analysis = analyse(geDump(lines));
  const Picture top =
      must(drawNodes(analysis, nodesOnDataPaths(analysis.graph()), Grouping::Scope));
  const auto styles =
      stylesOf(analysis, top, {analysis, ColourBy::Cluster}, {analysis.graph(), analysis.shapes()});
  EXPECT_EQ(styles.at(1).subtitle, "360 nodes shown, 240 hidden");
  EXPECT_EQ(countHidden(analysis, *top.outline), 240);
}

TEST(Outline, HidesTheEdgesOfAHubAndLaysLikeLayersOutOnce) {
  const Analysis analysis = layeredModel();
  const auto outline = outlineOf(analysis);
  LayoutCache layouts;
  const Picture stack =
      must(drawGroup(analysis.graph(), outline, outline->follow({"layer.*"}), layouts));
  EXPECT_EQ(std::ranges::count(stack.diagram.arrows, true, &Arrow::isFree), 39);
  EXPECT_EQ(std::ranges::max(stack.boxes, {}, &Picture::Box::hiddenEdges).hiddenEdges, 39 * 9);
  for (const char* layer : {"layer.11", "layer.12", "layer.13"}) {
    const Picture picture =
        must(drawGroup(analysis.graph(), outline, outline->follow({"layer.*", layer}), layouts));
    EXPECT_EQ(picture.boxes.size(), 10 + 3) << "the mask, and the layers before and after";
  }
  EXPECT_EQ(layouts.size(), 2);
}

TEST(Outline, EveryGroupIsSmallAndEveryNodeIsInOne) {
  std::mt19937 random(5);
  for (const int nodes : {1, 299, 700, 5000}) {
    const Analysis analysis = analyse(geDump(randomDump(random, {nodes, 0.02, false})));
    const std::vector<NodeId> all = allNodesInOrder(analysis.graph());
    for (const Grouping grouping : {Grouping::Scope, Grouping::Cluster}) {
      const Outline outline(analysis, all, grouping);
      ASSERT_EQ(outline.nodesOf({kNone, Outline::kTop}).size(), all.size());
      for (const NodeId id : all) {
        const GroupId group = outline.groupOf(id);
        ASSERT_EQ(outline[group].items[outline.indexIn(group, id)].node, id);
        ASSERT_LE(outline[group].items.size(), nodes < 3000 ? 3000 : 120);
        ASSERT_EQ(outline.follow(outline.pathOf(group)), group);
      }
    }
  }
}

TEST(Colouring, GivesEachColourABadgeOfItsOwn) {
  const Analysis analysis = layeredModel();
  std::vector<std::string> badges;
  const Colouring byCause(analysis, ColourBy::Cause);
  for (const Colouring::Key& key : byCause.legend) badges.push_back(key.badge);
  EXPECT_THAT(badges, ElementsAre("", "~", "A", "B", "C", "D", "*"));
  EXPECT_EQ(byCause.legend.back().meaning.text(), "36 others");
  EXPECT_EQ(byCause.classes[must(analysis.graph().findNode("/m/layer.39/odd"))], 6);
}

TEST(Search, FindsByNameTypeShapeOrReason) {
  const Analysis analysis = layeredModel();
  for (const auto& [text, count] : std::map<std::string, size_t>{{"head", 1},
                                                                 {"LAYER.7/", 11},
                                                                 {"type:odd", 40},
                                                                 {"name:const", 0},
                                                                 {"[4,77]", 1},
                                                                 {"forced", 40},
                                                                 {"", 0}}) {
    EXPECT_EQ(searchNodes(analysis, text).size(), count) << text;
  }
}

TEST(Styles, ShapesAreBriefAndBoxesShowTheirWeights) {
  const TempFolder folder;
  const Analysis analysis = analyseFile(folder.write("m.onnx", onnxBytes(R"(
      g (float[batch_size,1,image_height,breadth] x) => (float y) <float[2,1,1,1] w = {1, 2}> {
        a = Conv <strides = [2, 2]> (x, w)
        b = MaxPool <kernel_shape = [3, 3], strides = [2, 2]> (a)
        y = MaxPool <kernel_shape = [3, 3], strides = [3, 1]> (b) })")));
  const BriefShapes brief(analysis.graph(), analysis.shapes());
  EXPECT_THAT(brief.key(), ElementsAre("B = batch_size", "H = image_height", "B2 = breadth"));
  const auto styles = stylesOf(
      analysis, must(drawNodes(analysis, nodesOnDataPaths(analysis.graph()), Grouping::Flat)),
      {analysis, ColourBy::Cluster}, brief);
  EXPECT_EQ(styles[0].detail, "[B, 1, H, B2]");
  EXPECT_EQ(styles[1].parameters, "W 2×1×1×1, stride 2");
  EXPECT_EQ(styles[2].parameters, "kernel 3, stride 2");
  EXPECT_STRNE(styles[1].stripe, styles[2].stripe);
  const Expr height = Expr::symbol("image_height");
  EXPECT_EQ(brief.sizeText(floorDiv(floorDiv(height + 3, 2) + 1, 16) + 1), "~H/32");
  EXPECT_EQ(brief.sizeText(height * height + height * 12345 + 6), "ƒ(H)");
}

TEST(Outline, StacksLayersThatHaveNoNames) {
  // A stem, 80 blocks with an edge from each one's input to its last node, and a head.
  std::string lines = "n0 Data\nn1 Cast n0\nn2 Add n1\n";
  int next = 3;
  for (int node = 0; node < 80 * 40; ++node, ++next) {
    lines += node % 40 == 39
                 ? fmt::format("n{} Add n{} n{}\n", next, next - 1, next - 40)
                 : fmt::format("n{} {} n{}\n", next, node % 40 < 3 ? "MatMul" : "Relu", next - 1);
  }
  const Analysis analysis = analyse(geDump(lines + fmt::format("head Softmax n{}", next - 1)));
  const auto outline = outlineOf(analysis);
  const auto& top = (*outline)[Outline::kTop].items;
  ASSERT_EQ(top.size(), 5);
  const Outline::Group& stack = (*outline)[top[3].group];
  EXPECT_EQ(stack.label, "3 MatMul, 36 Relu");
  EXPECT_EQ(stack.repeats, 80);
  for (const Outline::Item& layer : stack.items)
    EXPECT_EQ(analysis.graph().nodes[outline->nodesOf(layer).back()].type, "Add");
}

TEST(Outline, NamesAPartForWhatItHoldsAndEndsItWhereFewTensorsCross) {
  // Blocks of ten nodes, each with an edge from its first node to its last.
  std::string lines = "n0 Data\n";
  for (int i = 1; i <= 4000; ++i) {
    lines += i % 10 == 0 ? fmt::format("n{} Add n{} n{}\n", i, i - 1, i - 10)
                         : fmt::format("n{} {} n{}\n", i, i % 10 == 1 ? "Conv2D" : "Relu", i - 1);
  }
  const Analysis analysis = analyse(geDump(lines));
  const auto outline = outlineOf(analysis);
  const auto& parts = (*outline)[Outline::kTop].items;
  ASSERT_EQ(parts.size(), 16);
  EXPECT_THAT((*outline)[parts[1].group].label, testing::MatchesRegex("#2: 2. Conv2D, ... Relu"));
  for (const Outline::Item& part : parts)
    EXPECT_EQ(analysis.graph().nodes[outline->nodesOf(part).back()].type, "Add");
  const std::vector<NodeId> all = allNodesInOrder(analysis.graph());
  EXPECT_EQ(
      Outline(analysis, std::span(all).first(2000), Grouping::Scope)[Outline::kTop].items.size(),
      2000);
}

TEST(Picture, OpeningAGroupInPlaceMovesOnlyWhatIsInItsWay) {
  const Analysis analysis = layeredModel();
  const auto outline = outlineOf(analysis);
  const GroupId stack = outline->follow({"layer.*"});
  const GroupId layer = outline->follow({"layer.*", "layer.7"});
  LayoutCache layouts;
  const Picture closed = must(drawGroup(analysis.graph(), outline, stack, layouts));
  const Picture open = must(drawGroup(analysis.graph(), outline, stack, layouts, {}, {layer}));
  const NodeId inside = must(analysis.graph().findNode("/m/layer.7/odd"));
  const size_t frame = *closed.boxOf(inside);
  EXPECT_EQ(open.boxes[*open.boxOf(inside)].item.node, inside);
  const Box& was = closed.diagram.boxes[frame];
  const Box& now = open.diagram.boxes[frame];
  for (size_t i = 0; i < open.boxes.size(); ++i) {
    const Box& box = open.diagram.boxes[i];
    const bool overlaps = 2 * std::abs(box.center.x - now.center.x) < box.width + now.width &&
                          2 * std::abs(box.center.y - now.center.y) < box.height + now.height;
    EXPECT_EQ(overlaps, i == frame || i >= closed.boxes.size()) << i;
    if (overlaps) continue;
    const Point before = closed.diagram.boxes[i].center;
    EXPECT_EQ(box.center.x, before.x);
    EXPECT_LE(box.center.y - before.y, before.y < was.center.y ? 0 : now.height - was.height + 1);
  }
}

}  // namespace
}  // namespace tilescope
