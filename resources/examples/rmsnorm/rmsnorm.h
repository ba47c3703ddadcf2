#pragma once

// [tiling] in rmsnorm.toml fills this. Each source has int64_t before it includes this file.
struct Tiling {
  int64_t rows;
  int64_t columns;
  int64_t rowsPerCore;
  int64_t rowsPerTile;
  int64_t buffers;
  float inverseColumns;
  float epsilon;
};
