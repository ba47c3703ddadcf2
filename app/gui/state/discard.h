#pragma once

#include <QThreadPool>
#include <memory>

namespace tilescope {

/// Freeing a large graph or table would hold up the GUI thread.
template <typename Value>
void discardLater(Value value) {
  QThreadPool::globalInstance()->start(
      [held = std::make_shared<Value>(std::move(value))] { *held = {}; });
}

}  // namespace tilescope
