#include "common/compile_log.h"

#include <gmock/gmock.h>

#include "ascend_emu/missing_names.h"

namespace tilescope {
namespace {

TEST(CompileLog, AWarningThatStopsATemplateIsItsError) {
  const std::string failure =
      compileFailure(
          "k.asc:9:1: warning: unused variable 'i' [-Wunused-variable]\n"
          "k.asc:32:12: warning: 'CumSum' is not a member of 'AscendC' [-Wtemplate-body]\n"
          "k.asc:39:1:   required from here\n"
          "k.asc:20:24: error: instantiating erroneous template\n")
          .value()
          .message.text();
  EXPECT_THAT(failure, testing::StartsWith("the kernel does not compile: k.asc:32:12: error: "
                                           "'CumSum' is not a member of 'AscendC'"));
  EXPECT_THAT(failure, testing::HasSubstr("\nk.asc:9:1: warning: unused"));
  EXPECT_THAT(emu::findMissingNames(failure), testing::ElementsAre("CumSum"));
}

}  // namespace
}  // namespace tilescope
