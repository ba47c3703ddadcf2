// All that reads a kernel's source without a compiler.

#include <algorithm>

#include "input_file.h"
#include "source/entries.h"
#include "source/host_code.h"
#include "source/source_text.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace tilescope;
  const std::string source(reinterpret_cast<const char*>(data), size);
  findEntries(Declarations(source));
  extractPastedFile(source, "kernel.h");
  // A compiler's messages and the emulator's findings name the user's lines.
  for (const std::string& edited : {withCallableEntries(source), withoutHostCode(source)}) {
    if (std::ranges::count(edited, '\n') != std::ranges::count(source, '\n')) std::abort();
  }
  return 0;
}
