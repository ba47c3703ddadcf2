#pragma once

#include <dlfcn.h>

#include <filesystem>

#include "base/result.h"

namespace tilescope {

/// A shared object. It is never unloaded, which vendors' runtimes do not survive.
class Library {
 public:
  /// A name without a folder is searched for as usual.
  static Result<Library> open(const std::filesystem::path& file, int scope = RTLD_LOCAL);

  /// The file of the plug-in that calls this.
  static std::filesystem::path ownFile();

  /// Null if there is none.
  void* find(const char* symbol) const { return dlsym(handle_, symbol); }

  template <typename Function>
  Status bind(const char* symbol, Function*& function) const {
    function = reinterpret_cast<Function*>(find(symbol));
    if (function != nullptr) return {};
    return fail(Errc::NoSymbol, "{} has no function {}", name_, symbol);
  }

 private:
  void* handle_ = nullptr;
  std::string name_;
};

/// A function of a Library, with the name that errors call it by.
template <typename Signature>
struct Function {
  const char* name;
  Signature* address = nullptr;
};

/// Stops at the first that is missing.
template <typename... Signatures>
Status bindAll(const Library& library, Function<Signatures>&... functions) {
  Status status;
  static_cast<void>(((status = library.bind(functions.name, functions.address)) && ...));
  return status;
}

}  // namespace tilescope
