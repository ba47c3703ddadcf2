#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace tilescope {

/// The kind of an error. Programs see it by its name, which must never change; the numbers may.
enum class Errc : uint8_t {
  // What a user typed or chose.
  Usage,
  BadBinding,
  BadBudget,
  BadExpression,
  BadKnob,
  BadOption,
  BadSoc,
  NoGraph,
  NoNode,
  NoPath,
  UnknownCause,
  UnknownDevice,
  UnknownNode,
  UnknownOp,
  UnknownSoc,
  UntrustedKernel,

  // Files.
  BadCsv,
  BadFile,
  BadGraph,
  BadJson,
  BadNpy,
  BadProfile,
  Database,
  ForeignDatabase,
  InputChanged,
  NewerDatabase,
  NewerSession,
  NoDumps,
  NoHeader,
  NotASession,
  OtherGraph,
  TooLarge,
  UnknownFormat,
  UnreadableFile,
  UnwritableFile,

  // Graphs and their partitions.
  Cycle,
  CyclicGraph,
  Frames,
  FreeShape,
  MaxShape,
  NeedsRewrite,
  NoRecordedPartition,
  NoShapes,
  RecordedPartition,
  ShapeMismatch,
  Unmatched,

  // Workloads and tilings that an operator refuses.
  BadAxis,
  BadDtype,
  BadRank,
  BadSchedule,
  BadShape,
  BadWorkload,
  BinsMismatch,
  DtypeMismatch,
  EmptyArray,
  EmptyBins,
  EmptyRow,
  NegativeSize,
  NoKernel,
  NoOutputs,
  NotTunable,
  Overflow,
  SizeMismatch,
  SizeUnknown,
  UbOverflow,
  UbTooSmall,
  WeightsMismatch,

  // Tilings for the cube unit.
  BadBase,
  BaseTooLarge,
  BiasTableOverflow,
  Empty,
  L0aOverflow,
  L0bOverflow,
  L0cOverflow,
  L1Overflow,
  NoBaseBlock,

  // A user's kernel.
  BadFormula,
  BadLaunch,
  BadManifest,
  BadReference,
  Constraint,
  Refused,
  TilerFailed,

  // Other programs.
  BadProtocol,
  Cancelled,
  CannotStart,
  Ended,
  LayoutFailed,
  MissingFile,
  NoPdf,
  NoWorker,
  Timeout,

  // Devices, and kernels that ran on them.
  ChangedInput,
  CompileError,
  DeviceBusy,
  DeviceFailed,
  DeviceFault,
  Finding,
  Hang,
  NoCann,
  NoCompiler,
  NoDevice,
  NoLibrary,
  NoMemory,
  NoNpu,
  NoSymbol,
  Overrun,
  Unsupported,
  WrongResult,
  WrongSoc,

  // Measuring and replaying.
  PartitionChanged,
  EmptySession,
  NotOk,
  NotTimed,
  PlanChanged,
  Slower,
  TooFewSamples,
};

/// The name that JSON and the worker protocol use, such as "bad_knob".
std::string_view nameOf(Errc code);
std::optional<Errc> parseErrc(std::string_view name);

}  // namespace tilescope
