#include "report/profile_drawing.h"

#include <fmt/format.h>

#include "profile/profile_reader.h"
#include "support/support.h"

namespace tilescope {
namespace {

Drawing timelineOfRows(const std::string& rows) {
  const TempFolder folder;
  const std::string header =
      "Name,Type,Accelerator Core,Start Time(us),Duration(us),Wait Time(us)\n";
  const auto profile =
      std::make_shared<const Profile>(must(readProfile({folder.write("p.csv", header + rows)})));
  return drawProfile({profile}).at(1);
}

std::vector<std::string> placesOfTasks(const Drawing& drawing) {
  std::vector<std::string> places;
  for (const Drawing::Patch& patch : drawing.patches) {
    if (patch.tone != Drawing::Tone::Empty)
      places.push_back(fmt::format("{} {:.2f}+{:.2f}", patch.label, patch.x, patch.width));
  }
  return places;
}

TEST(ProfileTimeline, PutsEachTaskAtItsStartInTheLaneOfItsCore) {
  const Drawing drawing = timelineOfRows(
      "a,Add,AI_CORE,1700000000000000.0,20,0\nb,Send,HCCL,1700000000000010.0,90,0\n"
      "c,Mul,AI_CORE,1700000000000050.0,10,30\n");
  EXPECT_EQ(drawing.y.ticks.size(), 2);
  EXPECT_THAT(placesOfTasks(drawing),
              ElementsAre("Add 0.00+0.20", "Mul 0.50+0.10", "Send 0.10+0.90"));
}

TEST(ProfileTimeline, GoesByTheWaitsOnceASpreadsheetHasRoundedTheStarts) {
  const Drawing drawing =
      timelineOfRows("a,Add,AI_CORE,1.7E+15,20,0\nc,Mul,AI_CORE,1.7E+15,50,30\n");
  EXPECT_THAT(drawing.title.text(), HasSubstr("in the file's order"));
  EXPECT_THAT(placesOfTasks(drawing), ElementsAre("Add 0.00+0.20", "Mul 0.50+0.50"));
}

TEST(ProfileTimeline, DropsNoTaskHoweverManyKindsOfCoreThereAre) {
  std::string rows;
  for (int task = 0; task < 30; ++task) rows += fmt::format("a{0},Add,CORE_{0},{0},1,0\n", task);
  const Drawing drawing = timelineOfRows(rows);
  EXPECT_EQ(drawing.y.ticks.size(), 13);
  EXPECT_THAT(placesOfTasks(drawing), testing::SizeIs(30));
}

TEST(ProfileTimeline, HasFewPatchesHoweverManyTasksThereAre) {
  std::string rows;
  for (int task = 0; task < 20'000; ++task) rows += fmt::format("a,Add,AI_CORE,{},1,1\n", 2 * task);
  EXPECT_LT(timelineOfRows(rows).patches.size(), 700);
}

}  // namespace
}  // namespace tilescope
