#include "manifest/formula.h"

#include "support/support.h"

namespace tilescope {
namespace {

const Scope kScope{{{"rows", 100}, {"cores", 8}, {"zero", 0}}, {{"shape", {4, 50}}}};

Result<int64_t> valueOf(const std::string& text) {
  const Formula formula = TS_TRY(Formula::parse(text, "k.toml:3"));
  TS_TRY(formula.checkNames(kScope));
  return formula.evaluate(kScope);
}

TEST(Formula, FollowsCButRoundsDown) {
  for (const auto& [text, value] :
       std::map<std::string, int64_t>{{"1 + 2 * 3 - 4 - 5", -2},
                                      {"-7 / 2", -4},
                                      {"-7 % 4", 1},
                                      {"ceil_div(rows, cores)", 13},
                                      {"align_up(33, 32) + align_down(33, 32)", 96},
                                      {"floor_pow2(rows)", 64},
                                      {"min(3, max(1, 2))", 2},
                                      {"shape[0] * shape[-1]", 200},
                                      {"1 < 2 == 2 >= 2", 1},
                                      {"3 <= 2 || 3 > 3 || 1 != 1", 0},
                                      {"!zero + !rows", 1},
                                      {"zero && 1 / zero", 0},
                                      {"rows || 1 / zero", 1},
                                      {"zero ? 1 / zero : cores ? 5 : 6", 5},
                                      {"2 && 3", 1}}) {
    EXPECT_EQ(must(valueOf(text)), value) << text;
  }
  EXPECT_EQ(must(Formula::parse("ceil_div(rows, cores)", "")).filledIn(kScope),
            "ceil_div(100 rows, 8 cores)");
}

TEST(Formula, SaysWhatIsWrongAndWhere) {
  for (const auto& [text, problem] : std::map<std::string, std::string>{
           {"row + 1", "k.toml:3: 'row' is not known here; did you mean rows?"},
           {"shape", "shape is a list"},
           {"shape[2]", "has no element 2"},
           {"ceildiv(1, 2)", "did you mean ceil_div?"},
           {"min(1)", "',' is missing before ')'"},
           {"1 +", "is missing at its end"},
           {"1.5", "an operator is missing"},
           {"rows / zero", "in '100 rows / 0 zero', it divides by 0"},
           {"9223372036854775807 + 1", "overflows"},
           {std::string(100, '('), "nest 64 deep"},
           {std::string(5000, '1'), "4096 bytes"}}) {
    EXPECT_THAT(errorOf(valueOf(text)), HasSubstr(problem));
  }
}

}  // namespace
}  // namespace tilescope
