#include "report/table.h"

#include "report/document.h"
#include "support/support.h"

namespace tilescope {
namespace {

TEST(Table, APageScalesItsUnitsAndASpreadsheetKeepsPlainNumbers) {
  const Table table{
      {Table::Column::ofTimes("Median us", "Median"), Table::Column::ofBytes("Bytes", "Size")},
      {{{"396807.0", "190560"}},
       {{"1.20-1500.00", "96"}},
       {{"12.30 ±13%", "1048576 + 2 unsized"}},
       {{"not timed", ""}}}};
  Document document;
  document.add("Times", table);
  for (const char* cell : {">Median<", ">397 ms<", ">186.1 KiB<", ">1.20 µs – 1.50 ms<", ">96 B<",
                           ">12.3 µs ±13%<", ">1 MiB + 2 unsized<", ">not timed<"})
    EXPECT_THAT(htmlOf(document), HasSubstr(cell));
  EXPECT_THAT(csvOf(document), testing::AllOf(HasSubstr(R"("Median us","Bytes")"),
                                              HasSubstr(R"("396807.0","190560")")));
}

TEST(Table, AmountsSortByTheirSizeWhateverTheirPrefix) {
  std::vector<std::string> cells = {"", "~7.62 GB", "950 MB", "~12 kB", "999 B", "-1"};
  std::ranges::sort(cells, {}, magnitudeOf);
  EXPECT_THAT(cells, ElementsAre("-1", "999 B", "~12 kB", "950 MB", "~7.62 GB", ""));
}

}  // namespace
}  // namespace tilescope
