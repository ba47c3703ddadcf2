#include <iostream>

#include "cli/cli.h"
#include "kernels/operators.h"

int main(int argc, char** argv) {
  return tilescope::runCli({argv + 1, argv + argc}, tilescope::builtinOperators(), std::cout,
                           std::cerr);
}
