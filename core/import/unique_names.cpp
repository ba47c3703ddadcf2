#include "import/unique_names.h"

#include <cstdint>
#include <memory_resource>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tilescope {

void makeUnique(std::span<std::string* const> names) {
  std::pmr::monotonic_buffer_resource memory;
  std::pmr::unordered_map<std::string_view, int64_t> bearers(names.size(), &memory);
  std::vector<std::string*> repeats;
  for (std::string* name : names) {
    if (!bearers.emplace(*name, 1).second) repeats.push_back(name);
  }
  for (std::string* name : repeats) {
    const std::string stem = *name;
    int64_t& count = bearers.at(stem);
    do {
      *name = stem + "#" + std::to_string(++count);
    } while (!bearers.emplace(*name, 1).second);
  }
}

}  // namespace tilescope
