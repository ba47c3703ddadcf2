#include "analysis/node_search.h"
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
  for (const NodeStyle& style : stylesOf(analysis, top, {analysis, ColourBy::Cluster})) {
    texts.push_back(style.shares.empty() ? style.subtitle : style.title + ", " + style.detail);
  }
  EXPECT_THAT(texts, UnorderedElementsAre("x", "mask", "layer.* ×40, 90.0% static", "head"));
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
        ASSERT_LE(outline[group].items.size(), 300);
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

TEST(Styles, ShortenASizeToWhatTellsItApart) {
  EXPECT_EQ(briefSize(Expr::symbol("batch")), "batch");
  EXPECT_EQ(briefSize(Expr::symbol("p2o.DynamicDimension.1")), "…icDimension.1");
  EXPECT_EQ(briefSize(must(parseExpr("(height + 1000003) / 32 + 7 * height"))), "ƒ(height)");
}

}  // namespace
}  // namespace tilescope
