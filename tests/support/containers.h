#pragma once

// GE's binary files, made from its text.

#include <ge.pb.h>
#include <google/protobuf/text_format.h>

#include <cstring>
#include <stdexcept>

namespace tilescope {

/// An .air file.
inline std::string geBinary(const std::string& dump) {
  ge::ModelDef model;
  if (!google::protobuf::TextFormat::ParseFromString(dump, &model))
    throw std::runtime_error("bad dump");
  return model.SerializeAsString();
}

/// An .om file whose graph follows a partition of an unknown type, and precedes weights.
inline std::string omBytes(const std::string& modelDef, bool hasWideTable) {
  const std::string unknown = "unknown partition";
  const std::string weights(100, 'w');
  std::string table;
  const auto append = [&](uint64_t number) {
    table.append(reinterpret_cast<const char*>(&number), hasWideTable ? 8 : 4);
  };
  append(3);
  uint64_t offset = 0;
  for (const auto& [type, bytes] :
       {std::pair(99, &unknown), std::pair(0, &modelDef), std::pair(1, &weights)}) {
    for (const uint64_t field : {static_cast<uint64_t>(type), offset, bytes->size()}) append(field);
    offset += bytes->size();
  }
  std::string header(256, '\0');
  const auto put = [&](size_t at, uint32_t number) {
    std::memcpy(&header[at], &number, sizeof number);
  };
  header.replace(0, 4, "IMOD");
  put(4, 256);
  put(8, hasWideTable ? 0x20000000 : 0x10000000);
  put(hasWideTable ? 184 : 76, table.size() + offset);
  return header + table + unknown + modelDef + weights;
}

}  // namespace tilescope
