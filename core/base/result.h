#pragma once

// Declared ahead of its header, so that a Result which nobody looks at does not compile.
namespace tl {
template <class T, class E>
class [[nodiscard]] expected;
}

#include <string>
#include <tl/expected.hpp>
#include <utility>

#include "base/errc.h"
#include "base/message.h"

namespace tilescope {

struct Error {
  Errc code;
  Message message;
};

template <typename T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;
using Failure = tl::unexpected<Error>;

template <typename... Args>
Failure fail(Errc code, const char* pattern, const Args&... args) {
  return Failure(Error{code, Message(pattern, args...)});
}

/// Puts the file or node that an error is about before its message.
inline Failure failIn(std::string_view place, const Error& error) {
  return fail(error.code, "{}: {}", place, error.message);
}

template <typename T>
T takeValue(Result<T>&& result) {
  return std::move(*result);
}
inline void takeValue(Status&& /*status*/) {}

}  // namespace tilescope

/// The value of a Result; on an error, returns the error from the enclosing function. Keep it out
/// of braced initialisers, where GCC leaks the members that are already built.
#define TS_TRY(...) TS_TRY_NUMBERED(__COUNTER__, __VA_ARGS__)
#define TS_TRY_NUMBERED(number, ...) TS_TRY_AS(number, __VA_ARGS__)
#define TS_TRY_AS(number, ...)                                              \
  __extension__({                                                           \
    auto tried##number = (__VA_ARGS__);                                     \
    if (!tried##number) return ::tilescope::Failure(tried##number.error()); \
    ::tilescope::takeValue(std::move(tried##number));                       \
  })
