#pragma once

#include <span>
#include <string>
#include <vector>

namespace tilescope {

/// Makes the names distinct. The first bearer of a name keeps it; later ones get "#2", "#3", ….
void makeUnique(std::span<std::string* const> names);

template <typename Item>
std::vector<std::string*> namesOf(std::vector<Item>& items) {
  std::vector<std::string*> names;
  names.reserve(items.size());
  for (Item& item : items) names.push_back(&item.name);
  return names;
}

}  // namespace tilescope
