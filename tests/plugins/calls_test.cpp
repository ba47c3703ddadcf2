// Every call of Ascend C against a plain loop. The kernels of call_kernels/ check themselves.

#include <numeric>
#include <regex>

#include "ascend_emu/emulator.h"
#include "base/files.h"
#include "soc/soc.h"
#include "support/support.h"

namespace tilescope {
namespace {

class AscendCalls : public testing::TestWithParam<const char*> {};

TEST_P(AscendCalls, EqualAPlainReference) {
  constexpr size_t kElements = 4096;
  const Library library =
      must(Library::open(programFolder().parent_path() / "test-kernels/calls.so"));
  const std::string source =
      contentOf(sourceFolder() / "tests/plugins/call_kernels" / (GetParam() + std::string(".cpp")));
  const std::regex kernel(R"(\nKERNEL\((\w+)\))");
  int count = 0;
  for (std::sregex_iterator match(source.begin(), source.end(), kernel), end; match != end;
       ++match, ++count) {
    emu::GlobalMemory memory;
    auto* x = static_cast<float*>(memory.allocate(4 * kElements));
    std::iota(x, x + kElements, 0.0F);
    const std::array<void*, 3> arguments = {x, memory.allocate(4 * kElements), nullptr};
    emu::Report report;
    const Status ran = emu::launch(must(emu::Program::find(library, match->str(1).c_str())),
                                   {kArchitecture910B, 1, 0}, arguments, memory, report);
    EXPECT_EQ(errorOf(ran) + report.printer.text() + report.warnings.text(), "ok") << match->str(1);
  }
  EXPECT_GT(count, 3);
}

INSTANTIATE_TEST_SUITE_P(Families, AscendCalls,
                         testing::Values("basics", "elementwise", "high_level", "moves",
                                         "reductions"),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace
}  // namespace tilescope
