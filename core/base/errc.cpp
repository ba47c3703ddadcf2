#include "base/errc.h"

namespace tilescope {

std::string_view nameOf(Errc code) {
  switch (code) {
    case Errc::Usage: return "usage";
    case Errc::BadBinding: return "bad_binding";
    case Errc::BadBudget: return "bad_budget";
    case Errc::BadExpression: return "bad_expression";
    case Errc::BadKnob: return "bad_knob";
    case Errc::BadOption: return "bad_option";
    case Errc::BadSoc: return "bad_soc";
    case Errc::NoGraph: return "no_graph";
    case Errc::NoNode: return "no_node";
    case Errc::NoPath: return "no_path";
    case Errc::UnknownCause: return "unknown_cause";
    case Errc::UnknownDevice: return "unknown_device";
    case Errc::UnknownNode: return "unknown_node";
    case Errc::UnknownOp: return "unknown_op";
    case Errc::UnknownSoc: return "unknown_soc";
    case Errc::UntrustedKernel: return "untrusted_kernel";
    case Errc::BadCsv: return "bad_csv";
    case Errc::BadFile: return "bad_file";
    case Errc::BadGraph: return "bad_graph";
    case Errc::BadJson: return "bad_json";
    case Errc::BadNpy: return "bad_npy";
    case Errc::BadProfile: return "bad_profile";
    case Errc::Database: return "database";
    case Errc::ForeignDatabase: return "foreign_database";
    case Errc::InputChanged: return "input_changed";
    case Errc::NewerDatabase: return "newer_database";
    case Errc::NewerSession: return "newer_session";
    case Errc::NoDumps: return "no_dumps";
    case Errc::NoHeader: return "no_header";
    case Errc::NotASession: return "not_a_session";
    case Errc::OtherGraph: return "other_graph";
    case Errc::TooLarge: return "too_large";
    case Errc::UnknownFormat: return "unknown_format";
    case Errc::UnreadableFile: return "unreadable_file";
    case Errc::UnwritableFile: return "unwritable_file";
    case Errc::Cycle: return "cycle";
    case Errc::CyclicGraph: return "cyclic_graph";
    case Errc::Frames: return "frames";
    case Errc::FreeShape: return "free_shape";
    case Errc::MaxShape: return "max_shape";
    case Errc::NeedsRewrite: return "needs_rewrite";
    case Errc::NoRecordedPartition: return "no_recorded_cut";
    case Errc::NoShapes: return "no_shapes";
    case Errc::RecordedPartition: return "recorded_cut";
    case Errc::ShapeMismatch: return "shape_mismatch";
    case Errc::Unmatched: return "unmatched";
    case Errc::BadAxis: return "bad_axis";
    case Errc::BadDtype: return "bad_dtype";
    case Errc::BadRank: return "bad_rank";
    case Errc::BadSchedule: return "bad_schedule";
    case Errc::BadShape: return "bad_shape";
    case Errc::BadWorkload: return "bad_workload";
    case Errc::BinsMismatch: return "bins_mismatch";
    case Errc::DtypeMismatch: return "dtype_mismatch";
    case Errc::EmptyArray: return "empty_array";
    case Errc::EmptyBins: return "empty_bins";
    case Errc::EmptyRow: return "empty_row";
    case Errc::NegativeSize: return "negative_size";
    case Errc::NoKernel: return "no_kernel";
    case Errc::NoOutputs: return "no_outputs";
    case Errc::NotTunable: return "not_tunable";
    case Errc::Overflow: return "overflow";
    case Errc::SizeMismatch: return "size_mismatch";
    case Errc::SizeUnknown: return "size_unknown";
    case Errc::UbOverflow: return "ub_overflow";
    case Errc::UbTooSmall: return "ub_too_small";
    case Errc::WeightsMismatch: return "weights_mismatch";
    case Errc::BadBase: return "bad_base";
    case Errc::BaseTooLarge: return "base_too_large";
    case Errc::BiasTableOverflow: return "bias_table_overflow";
    case Errc::Empty: return "empty";
    case Errc::L0aOverflow: return "l0a_overflow";
    case Errc::L0bOverflow: return "l0b_overflow";
    case Errc::L0cOverflow: return "l0c_overflow";
    case Errc::L1Overflow: return "l1_overflow";
    case Errc::NoBaseBlock: return "no_base_block";
    case Errc::BadFormula: return "bad_formula";
    case Errc::BadLaunch: return "bad_launch";
    case Errc::BadManifest: return "bad_manifest";
    case Errc::BadReference: return "bad_reference";
    case Errc::Constraint: return "constraint";
    case Errc::Refused: return "refused";
    case Errc::TilerFailed: return "tiler_failed";
    case Errc::BadProtocol: return "bad_protocol";
    case Errc::Cancelled: return "cancelled";
    case Errc::CannotStart: return "cannot_start";
    case Errc::Ended: return "ended";
    case Errc::LayoutFailed: return "layout_failed";
    case Errc::MissingFile: return "missing_file";
    case Errc::NoPdf: return "no_pdf";
    case Errc::NoWorker: return "no_worker";
    case Errc::Timeout: return "timeout";
    case Errc::ChangedInput: return "changed_input";
    case Errc::CompileError: return "compile_error";
    case Errc::DeviceBusy: return "device_busy";
    case Errc::DeviceFailed: return "device_failed";
    case Errc::DeviceFault: return "device_fault";
    case Errc::Finding: return "finding";
    case Errc::Hang: return "hang";
    case Errc::NoCann: return "no_cann";
    case Errc::NoCompiler: return "no_compiler";
    case Errc::NoDevice: return "no_device";
    case Errc::NoLibrary: return "no_library";
    case Errc::NoMemory: return "no_memory";
    case Errc::NoNpu: return "no_npu";
    case Errc::NoSymbol: return "no_symbol";
    case Errc::Overrun: return "overrun";
    case Errc::Unsupported: return "unsupported";
    case Errc::WrongResult: return "wrong_result";
    case Errc::WrongSoc: return "wrong_soc";
    case Errc::PartitionChanged: return "cut_changed";
    case Errc::EmptySession: return "empty_session";
    case Errc::NotOk: return "not_ok";
    case Errc::NotTimed: return "not_timed";
    case Errc::PlanChanged: return "plan_changed";
    case Errc::Slower: return "slower";
    case Errc::TooFewSamples: return "too_few_samples";
  }
  return {};
}

std::optional<Errc> parseErrc(std::string_view name) {
  for (auto code = Errc{}; !nameOf(code).empty(); code = Errc(static_cast<uint8_t>(code) + 1)) {
    if (nameOf(code) == name) return code;
  }
  return std::nullopt;
}

}  // namespace tilescope
