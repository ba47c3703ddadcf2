#include "expr/expr.h"

#include <array>

#include "base/arithmetic.h"
#include "support/support.h"

namespace tilescope {
namespace {

TEST(Expr, BringsEqualFormsToOneText) {
  const std::pair<const char*, const char*> cases[] = {
      {"seq+past", "past+seq"},
      {"(a+1)*(a-1)", "a*a-1"},
      {"(8*n)/4", "2*n"},
      {"((h+1)/2+1)/2", "(h+3)/4"},
      {"2*(h/4)", "2*(h/4)"},
      {"-(h/4)", "-(h/4)"},
      {"(b*p+b*s)/(p+s)", "b"},
      {"(6*a*b)/(4*b)", "(3*a)/2"},
      {"min(h,7*((h+6)/7))", "h"},
      {"max(max(a,b),a)", "max(a,b)"},
      {"max(s,min(64,p+s)-min(64,p))", "s"},
  };
  for (const auto& [input, expected] : cases)
    EXPECT_EQ(must(parseExpr(input)).text(), expected) << input;
}

TEST(Expr, BecomesUnknownAndStaysSo) {
  const Expr huge = Expr(INT64_MAX) * 2;
  EXPECT_FALSE(huge.isKnown());
  EXPECT_FALSE((huge + Expr::symbol("n")).isKnown());
  EXPECT_FALSE(huge == huge);
  EXPECT_FALSE(floorDiv(Expr::symbol("n"), 0).isKnown());
}

TEST(Expr, BracketsNamesThatAreNotIdentifiers) {
  EXPECT_EQ(Expr::symbol("past + seq").text(), "past + seq");
  EXPECT_EQ((2 * Expr::symbol("past + seq")).text(), "2*(past + seq)");
}

TEST(Expr, RefusesBadText) {
  EXPECT_THAT(errorOf(parseExpr("a+*b")), HasSubstr("from '*b' on"));
  EXPECT_THAT(errorOf(parseExpr(std::string(100'000, '('))), HasSubstr("64 deep"));
}

struct Sample {
  Expr expr;
  int64_t value;
};

Sample randomExpr(std::mt19937& random, const std::array<int64_t, 3>& values, int depth) {
  if (depth == 0) {
    const size_t pick = random() % 5;
    const auto number = static_cast<int64_t>(random() % 19) - 6;
    return pick < 3 ? Sample{Expr::symbol(std::string(1, "abc"[pick])), values[pick]}
                    : Sample{number, number};
  }
  const Sample x = randomExpr(random, values, depth - 1);
  const Sample y = randomExpr(random, values, static_cast<int>(random() % depth));
  switch (random() % 7) {
    case 0: return {x.expr + y.expr, x.value + y.value};
    case 1: return {x.expr - y.expr, x.value - y.value};
    case 2: return {x.expr * y.expr, x.value * y.value};
    case 3: return {min(x.expr, y.expr), std::min(x.value, y.value)};
    case 4: return {max(x.expr, y.expr), std::max(x.value, y.value)};
    case 5: return y.value == 0 ? x : Sample{ceilDiv(x.expr, y.expr), -floorDiv(-x.value, y.value)};
    default: return y.value == 0 ? x : Sample{floorDiv(x.expr, y.expr), floorDiv(x.value, y.value)};
  }
}

TEST(Expr, SimplifyingAndPrintingKeepTheValue) {
  std::mt19937 random(1);
  for (int round = 0; round < 20'000; ++round) {
    std::array<int64_t, 3> values{};
    for (int64_t& value : values) value = 1 + static_cast<int64_t>(random() % 12);
    const auto [expr, value] = randomExpr(random, values, 4);
    if (!expr.isKnown()) continue;
    const auto valueOf = [&](const std::string& name) { return Expr(values[name[0] - 'a']); };
    ASSERT_EQ(expr.substitute(valueOf).constant(), value) << expr.text();
    ASSERT_EQ(must(parseExpr(expr.text())).substitute(valueOf).constant(), value) << expr.text();
    ASSERT_FALSE(surelyLess(expr, value) || surelyLess(value, expr)) << expr.text();
  }
}

}  // namespace
}  // namespace tilescope
