#pragma once

#include <algorithm>
#include <vector>

namespace tilescope {

template <typename T>
void sortUnique(std::vector<T>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace tilescope
