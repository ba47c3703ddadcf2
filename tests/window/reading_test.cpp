// Finding one's way in a large graph.

#include "base/files.h"
#include "window.h"

namespace tilescope {
namespace {

class Reading : public Window {
 protected:
  Reading() { press("Open", folder_.write("模型/层.txt", layeredDump(40))); }

  NodeId node(const char* name) const {
    return must(controller_.analysis()->graph().findNode(name));
  }

  void openGroupOf(const char* name, Qt::KeyboardModifiers modifiers = Qt::ShiftModifier) {
    const BoxItem* item = view_.itemOf(node(name));
    view_.ensureVisible(item);
    QTest::mouseDClick(view_.viewport(), Qt::LeftButton, modifiers,
                       view_.mapFromScene(item->pos()));
    settle();
  }

  void key(Qt::Key pressed) {
    QTest::keyClick(&view_, pressed);
    settle();
  }

  GraphView& view_ = find<GraphView>("Graph");
  Navigator& navigator_ = controller_.navigator();
};

TEST_F(Reading, OpensAGroupAndComesBackToTheSamePlace) {
  EXPECT_EQ(view_.boxes().size(), 4);
  openGroupOf("/m/layer.30/odd");
  EXPECT_TRUE(view_.findChild<QWidget*>("Minimap")->isVisible());
  view_.centerOn(view_.itemOf(node("/m/layer.30/odd")));
  const int place = view_.verticalScrollBar()->value();
  screenshot("layers");
  openGroupOf("/m/layer.30/odd");
  EXPECT_THAT(label("Graph breadcrumbs"), HasSubstr("<b>layer.30</b>"));
  key(Qt::Key_Backspace);
  EXPECT_NEAR(view_.verticalScrollBar()->value(), place, 2);

  QTest::mouseClick(view_.findChild<QWidget*>("Minimap"), Qt::LeftButton, {}, {5, 1});
  EXPECT_EQ(view_.verticalScrollBar()->value(), view_.verticalScrollBar()->minimum());
  // The cursor is still on the group that was left.
  for (const Qt::Key pressed : {Qt::Key_Down, Qt::Key_Return}) key(pressed);
  EXPECT_THAT(navigator_.path(), ElementsAre("layer.*", "layer.31"));
}

TEST_F(Reading, OpensAndClosesGroupsInPlace) {
  openGroupOf("/m/layer.1/odd", {});
  openGroupOf("/m/layer.1/odd", {});
  EXPECT_THAT(navigator_.path(), IsEmpty());
  EXPECT_EQ(view_.boxes().size(), 4 + 40 + 10);
  EXPECT_EQ(navigator_.styles()[view_.itemOf(node("/m/layer.1/odd"))->index()].subtitle, "odd");
  screenshot("in_place");
  key(Qt::Key_Space);
  EXPECT_EQ(view_.boxes().size(), 4 + 40);
  pick("Group by", "Flat");
  EXPECT_EQ(view_.boxes().size(), 3 + 40 * 10);
}

TEST_F(Reading, TheOutlineLeadsIntoAGroupAndFollowsTheSelection) {
  auto& tree = find<QTreeView>("Outline");
  const QAbstractItemModelTester tester(tree.model());
  const auto click = [&](const QString& text, const QModelIndex& parent) {
    const QModelIndex row =
        tree.model()->match(tree.model()->index(0, 0, parent), Qt::DisplayRole, text).value(0);
    tree.scrollTo(row);
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualRect(row).center());
    settle();
    return row;
  };
  const QModelIndex layer = click("layer.7", click("layer.* ×40", {}));
  EXPECT_THAT(navigator_.path(), ElementsAre("layer.*", "layer.7"));
  click("/m/layer.7/op3", layer);
  EXPECT_EQ(controller_.selectedNode(), node("/m/layer.7/op3"));
  type("Find", "/m/layer.30/odd");
  EXPECT_EQ(tree.currentIndex().data(), "/m/layer.30/odd");
}

TEST_F(Reading, FindsUnfoldsAndTraces) {
  type("Find", "type:odd");
  EXPECT_EQ(controller_.selection().size(), 40);
  press("Find next");
  press("Find next");
  EXPECT_THAT(navigator_.path(), ElementsAre("layer.*", "layer.1"));
  press("Trace upstream");
  EXPECT_EQ(controller_.selection().size(), 2 + 11 + 2);
  EXPECT_EQ(view_.itemOf(node("/m/layer.1/op3"))->emphasis(), BoxItem::Emphasis::Dimmed);

  EXPECT_FALSE(navigator_.showsAll());
  type("Find", "half");
  EXPECT_TRUE(find<QAbstractButton>("Constants").isChecked());
  EXPECT_EQ(view_.itemOf(node("half"))->emphasis(), BoxItem::Emphasis::Selected);
}

TEST_F(Reading, FindsAsOneTypesAndEnterGoesToTheFirstMatch) {
  auto& field = find<QLineEdit>("Find");
  QTest::keyClicks(&field, "type:odd");
  ASSERT_TRUE(QTest::qWaitFor([&] { return controller_.selection().size() == 40; }, 60'000));
  QTest::keyClick(&field, Qt::Key_Return);
  EXPECT_EQ(controller_.selectedNode(), node("/m/layer.0/odd"));
}

TEST_F(Reading, MarksWhatAnEditMovedAndUndoesIt) {
  openGroupOf("/m/layer.3/odd");
  const auto before = dynamicNodes();
  type("Threshold", "10");
  EXPECT_THAT(label("Graph legend"), HasSubstr("moved"));
  EXPECT_EQ(navigator_.moved()[view_.itemOf(node("/m/layer.3/odd"))->index()], 9);
  EXPECT_THAT(navigator_.path(), ElementsAre("layer.*"));
  press("Undo");
  EXPECT_EQ(dynamicNodes(), before);
  press("Redo");
  EXPECT_EQ(find<QSpinBox>("Threshold").value(), 10);
}

TEST_F(Reading, GroupsByClusterAndColoursByCause) {
  pick("Group by", "By cluster");
  EXPECT_THAT(navigator_.styles()[view_.itemOf(node("/m/layer.3/op1"))->index()].title,
              HasSubstr("cluster "));
  pick("Colour by", "Root cause");
  EXPECT_THAT(label("Graph legend"), HasSubstr("/m/layer.0/odd"));
}

TEST_F(Reading, OutlinesTheClustersWhereThereAreSeveral) {
  press("Open", example("recommender.onnx"));
  EXPECT_EQ(view_.clusterOutlines().size(), 3);
  screenshot("outlines");
  pick("Colour by", "Engine");
  EXPECT_EQ(view_.clusterOutlines().size(), 0);
  pick("Colour by", "Cluster");
  type("Threshold", "-1");
  EXPECT_EQ(view_.clusterOutlines().size(), 0);
}

TEST_F(Reading, ShowsTwoCutsSideBySide) {
  showPage("Compare");
  press("Pin this cut");
  type("Threshold", "10");
  auto& before = find<GraphView>("Before");
  QTest::mouseDClick(before.viewport(), Qt::LeftButton, Qt::ShiftModifier,
                     before.mapFromScene(before.itemOf(node("/m/layer.3/odd"))->pos()));
  settle();
  EXPECT_GT(find<GraphView>("After").boxes().size(), 40);
}

TEST_F(Reading, ALayoutCanBeStopped) {
  navigator_.open({"layer.*"});
  ASSERT_TRUE(navigator_.isBusy());
  press("Stop");
  EXPECT_THAT(navigator_.path(), IsEmpty());
  EXPECT_EQ(view_.boxes().size(), 4);
}

TEST_F(Reading, ALayoutIsOvertakenByAnotherFile) {
  // This layout never ends by itself. The next finds the real program again.
  const QByteArray path = qgetenv("PATH");
  std::filesystem::permissions(folder_.write("slow/dot", "#!/bin/sh\nrm \"$0\"\nexec sleep 600\n"),
                               std::filesystem::perms::owner_all);
  qputenv("PATH", QByteArray::fromStdString(folder_ / "slow:") + path);
  navigator_.open({"layer.*", "layer.2"});
  EXPECT_TRUE(QTest::qWaitFor([&] { return !std::filesystem::exists(folder_ / "slow/dot"); }));
  press("Open", example("recommender.onnx"));
  qputenv("PATH", path);
  EXPECT_NE(view_.itemOf(node("user/pool")), nullptr);
  EXPECT_FALSE(find<QLabel>("Error").isVisible());
}

TEST_F(Reading, ReadsTheFileAgainWhenItChanges) {
  type("Threshold", "2");
  openGroupOf("/m/layer.3/odd");
  must(writeFile(folder_ / "模型/层.txt", layeredDump(41)));
  ASSERT_TRUE(QTest::qWaitFor(
      [&] { return controller_.analysis()->graph().findNode("/m/layer.40/odd").has_value(); },
      60'000));
  settle();
  EXPECT_THAT(navigator_.path(), ElementsAre("layer.*"));
  EXPECT_EQ(find<QSpinBox>("Threshold").value(), 2);
}

TEST_F(Reading, ExportsTheView) {
  for (const auto& [name, start] :
       {std::pair("v.svg", "<?xml"), std::pair("v.png", "\x89PNG"), std::pair("v.pdf", "%PDF")}) {
    press("Export view", std::filesystem::absolute(name));
    EXPECT_THAT(contentOf(name), testing::StartsWith(start));
  }
  EXPECT_THAT(contentOf("v.svg"), HasSubstr("layer.* ×40"));
}

}  // namespace
}  // namespace tilescope
