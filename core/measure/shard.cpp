#include "measure/shard.h"

#include "base/text.h"

namespace tilescope {

Result<Shard> Shard::parse(std::string_view text) {
  const auto parts = splitAt(text, "/");
  const Shard shard{parseInteger(parts.front()).value_or(-1),
                    parseInteger(parts.back()).value_or(0)};
  if (parts.size() != 2 || shard.index < 0 || shard.index > shard.count || shard.count < 1) {
    return fail(Errc::Usage,
                "write a shard as i/n, with i from 0 to n - 1 or from 1 to n, not '{}'", text);
  }
  return Shard{shard.index % shard.count, shard.count};
}

}  // namespace tilescope
