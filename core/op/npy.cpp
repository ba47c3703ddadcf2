#include "op/npy.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/arithmetic.h"
#include "base/files.h"
#include "base/text.h"

namespace tilescope {
namespace {

using enum DataType;

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr size_t kMaxHeaderBytes = 65535;

// NumPy has no bfloat16; ml_dtypes saves one as two opaque bytes.
constexpr std::array<std::pair<std::string_view, DataType>, 15> kTypes = {{{"b1", Bool},
                                                                           {"i1", Int8},
                                                                           {"u1", UInt8},
                                                                           {"i2", Int16},
                                                                           {"u2", UInt16},
                                                                           {"i4", Int32},
                                                                           {"u4", UInt32},
                                                                           {"i8", Int64},
                                                                           {"u8", UInt64},
                                                                           {"f2", Float16},
                                                                           {"V2", BFloat16},
                                                                           {"f4", Float32},
                                                                           {"f8", Float64},
                                                                           {"c8", Complex64},
                                                                           {"c16", Complex128}}};

/// What follows `key` in the header, a Python dictionary, up to the first of `ends`.
std::string_view valueOf(std::string_view header, std::string_view key, const char* ends) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) return {};
  return trim(header.substr(colon + 1, header.find_first_of(ends, colon) - colon - 1));
}

Result<NpyHeader> parseHeader(std::istream& file, int64_t fileBytes) {
  std::array<char, 8> start{};
  file.read(start.data(), start.size());
  const std::string_view signature(start.data(), start.size());
  if (signature.starts_with("PK")) {
    return fail(Errc::BadNpy, "this is an archive, as np.savez and torch.save write; use np.save");
  }
  if (!signature.starts_with(kMagic)) return fail(Errc::BadNpy, "this is not a NumPy .npy file");
  uint32_t length = 0;
  file.read(reinterpret_cast<char*>(&length), start[kMagic.size()] == 1 ? 2 : 4);
  std::string text(std::min<size_t>(length, kMaxHeaderBytes), ' ');
  file.read(text.data(), std::ssize(text));

  const std::string_view descr = valueOf(text, "descr", ",}");
  std::string_view dims = valueOf(text, "shape", ")");
  if (!file || length > kMaxHeaderBytes || descr.size() < 4 || !dims.starts_with('(')) {
    return fail(Errc::BadNpy, "the header is damaged");
  }
  dims.remove_prefix(1);
  if (dims.ends_with(',')) dims.remove_suffix(1);
  const auto shape = parseIntegerList(dims);
  if (!shape || std::ranges::any_of(*shape, [](int64_t size) { return size < 0; })) {
    return fail(Errc::BadNpy, "the header is damaged");
  }
  const auto* type = std::ranges::find(kTypes, descr.substr(2, descr.size() - 3),
                                       &decltype(kTypes)::value_type::first);
  if (type == kTypes.end()) return fail(Errc::BadNpy, "it holds {}, not plain numbers", descr);
  NpyHeader header{type->second, *shape, descr[1] == '>',
                   valueOf(text, "fortran_order", ",}") == "True", file.tellg()};
  if (saturatingMul(saturatingProduct(*shape), bytesOf(header.type)) >
      fileBytes - header.dataOffset) {
    return fail(Errc::BadNpy, "the file ends before its shape of {} is filled", join(*shape, ","));
  }
  return header;
}

void swapBytes(HostTensor& tensor) {
  const DataType type = tensor.spec().type;
  const int64_t width = bytesOf(type) / (type == Complex64 || type == Complex128 ? 2 : 1);
  const auto bytes = tensor.bytes();
  for (auto at = bytes.begin(); at != bytes.end(); at += width) std::reverse(at, at + width);
}

HostTensor toRowMajor(const HostTensor& stored, const std::vector<int64_t>& shape) {
  HostTensor ordered(stored.spec());
  const int64_t width = bytesOf(stored.spec().type);
  for (int64_t from = 0; from < stored.spec().elements; ++from) {
    int64_t to = 0;
    int64_t rest = from;
    for (const int64_t size : shape) {
      to = to * size + rest % size;
      rest /= size;
    }
    std::copy_n(&stored.bytes()[from * width], width, &ordered.bytes()[to * width]);
  }
  return ordered;
}

Status convert(const HostTensor& from, HostTensor& to) {
  const DataType type = to.spec().type;
  if (!HostTensor::holdsNumbers(from.spec().type) || !HostTensor::holdsNumbers(type)) {
    return fail(Errc::BadNpy, "{} cannot be read as {}", nameOf(from.spec().type), nameOf(type));
  }
  for (int64_t i = 0; i < to.spec().elements; ++i) {
    to.set(i, from.at(i));
    // Only 64-bit integers lose digits on their way through a double.
    const bool areWide = isInteger(type) && isInteger(from.spec().type) && bytesOf(type) == 8 &&
                         bytesOf(from.spec().type) == 8;
    if (areWide) to.as<uint64_t>()[i] = from.as<uint64_t>()[i];
    if (areWide ? to.textAt(i) != from.textAt(i) : !isFloating(type) && to.at(i) != from.at(i)) {
      return fail(Errc::BadNpy, "element {} is not a value of {}", i, nameOf(type));
    }
  }
  return {};
}

Status readData(const std::filesystem::path& path, const NpyHeader& header, HostTensor& tensor) {
  const int64_t elements = saturatingProduct(header.shape);
  if (elements != tensor.spec().elements) {
    return fail(Errc::BadNpy, "it has {} elements, but {} has {}", elements, tensor.spec().name,
                tensor.spec().elements);
  }
  HostTensor stored({tensor.spec().name, header.type, elements});
  std::ifstream file(path, std::ios::binary);
  file.seekg(header.dataOffset)
      .read(reinterpret_cast<char*>(stored.bytes().data()), std::ssize(stored.bytes()));
  if (!file) return fail(Errc::UnreadableFile, "reading failed");
  if (header.isBigEndian) swapBytes(stored);
  if (header.isColumnMajor) stored = toRowMajor(stored, header.shape);
  if (header.type != tensor.spec().type) return convert(stored, tensor);
  std::ranges::copy(stored.bytes(), tensor.bytes().begin());
  return {};
}

}  // namespace

Result<NpyHeader> readNpyHeader(const std::filesystem::path& path) {
  std::ifstream file = TS_TRY(openFile(path));
  const int64_t fileBytes = file.seekg(0, std::ios::end).tellg();
  auto header = parseHeader(file.seekg(0), fileBytes);
  if (!header) return failIn(path.string(), header.error());
  return header;
}

Status readNpy(const std::filesystem::path& path, HostTensor& tensor) {
  const Status read = readData(path, TS_TRY(readNpyHeader(path)), tensor);
  if (!read) return failIn(path.string(), read.error());
  return {};
}

}  // namespace tilescope
