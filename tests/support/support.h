#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.h"
#include "support/graphs.h"

/// Skips a test that needs the reference data beside the repository.
#define TS_NEED_SHARED() \
  if (!std::filesystem::exists(tilescope::sharedFolder())) GTEST_SKIP() << "no ../shared folder"

namespace tilescope {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

/// "code: message", or "ok".
template <typename T>
std::string errorOf(const Result<T>& result) {
  return result ? "ok" : errorText(result.error());
}

}  // namespace tilescope
