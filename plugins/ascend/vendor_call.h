#pragma once

#include <memory>

#include "ascend/cann.h"
#include "base/backend_abi.h"
#include "base/library_call.h"

namespace tilescope::ascend {

/// CANN's operator library, aclnn. It is a package of its own, and may be absent.
struct VendorLibrary {
  static Result<VendorLibrary> open();

  /// CANN 8.5 split its one library of operators into several.
  std::vector<Library> operators;
  Function<Handle(const int64_t*, uint64_t, int, const int64_t*, int64_t, int, const int64_t*,
                  uint64_t, void*)>
      createTensor{"aclCreateTensor"};
  Function<Handle(const int64_t*, uint64_t)> createIntegers{"aclCreateIntArray"};
  Function<Handle(const Handle*, uint64_t)> createList{"aclCreateTensorList"};
  Function<Handle(void*, int)> createScalar{"aclCreateScalar"};
  Function<int(Handle)> destroyScalar{"aclDestroyScalar"};
  Function<int(Handle)> destroyTensor{"aclDestroyTensor"};
  Function<int(Handle)> destroyIntegers{"aclDestroyIntArray"};
  Function<int(Handle)> destroyList{"aclDestroyTensorList"};
};

/// One run of an aclnn operator, with its first phase done. It must outlive the stream's work.
class VendorCall {
 public:
  static Result<VendorCall> prepare(const Cann& cann, const VendorLibrary& library,
                                    const std::string& function, const TsWork& work);

  uint64_t workspaceBytes() const { return workspaceBytes_; }
  /// The second phase, which can be run once.
  Status enqueue(void* workspace, Handle stream) const;

 private:
  using Owned = std::unique_ptr<void, int (*)(Handle)>;

  VendorCall(const Cann& cann, const VendorLibrary& library) : cann_(&cann), library_(&library) {}

  Result<Owned> makeTensor(const LibraryArgument& argument, const TsWork& work) const;
  /// Takes one argument, or a list with its members, off the front.
  Result<uint64_t> take(std::span<const LibraryArgument>& arguments, const TsWork& work);
  Result<uint64_t> keep(Owned object);

  const Cann* cann_;
  const VendorLibrary* library_;
  std::string function_;
  int (*secondPhase_)(void*, uint64_t, Handle, Handle) = nullptr;
  std::vector<Owned> objects_;
  uint64_t workspaceBytes_ = 0;
  Handle executor_ = nullptr;
};

}  // namespace tilescope::ascend
