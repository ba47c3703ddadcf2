#include "ascend_emu/missing_names.h"

#include <algorithm>
#include <regex>

#include "base/text.h"

namespace tilescope::emu {
namespace {

/// Names of the vendor's manual that the emulator lacks. A name may go on after one that ends in *.
constexpr std::string_view kLacking =
    // The rest of the cube unit, convolutions and collectives.
    "MmadWith* MmadMx MatmulApi* MatmulPolicy MatmulCallBackFunc MatmulShapeParams "
    "MatmulConfigMode GetMM* GetMatmulApiTiling GetBasicConfig GetSpecial* GetIBShare* "
    "LayoutMode REGIST_CUBE_OBJ CFG_* LoadDataUnzip LoadDataWithSparse LoadData2DParamsV2 "
    "LoadData3DParamsV1 LoadData3DParamsV2Pro FixpipeConfig FixpipeParamsC* FixpipeParamsArch* "
    "SetFixpipe* "
    "SetFixPipe* SetFmatrix* SetLoadData* SetHF32* InitConstValue* Nz2Nd* Conv2D Conv3D* "
    "Gemm TSCM Hccl* GetHcclContext "
    // Across cores.
    "CrossCore* IBSet IBWait ffts_* wait_flag_dev GroupBarrier InitDetermineComputeWorkspace "
    "WaitPreBlock NotifyNextBlock SetNextTaskStart WaitPreTaskEnd DataSyncBarrier DataStoreBarrier "
    "DataCachePreload MemDsbT dcci dsb Atomic* SetAtomicType SetStoreAtomicConfig *GmByPassDCache "
    // Vector calls.
    "AbsSub AddDeqRelu AddReluCast SubReluCast MulCast MulsCast CastDeq* Ands Ors ExpSub Mull Neg "
    "Prelu Scatter BilinearInterpolation VectorPadding Interleave DeInterleave Proposal* RpSort16 "
    "MrgSort4 SliceInfo DataCopyEnhancedParams "
    "GetReduceMaxMinCount "
    "GetReduceRepeatMaxMinSpr SetCtrlSpr GetCtrlSpr SetSaturationFlag CountBitsCntSameAsSignBit "
    // High-level calls.
    "AscendQuant* AscendDequant AscendAntiQuant AntiQuant* Quantize Dequant* BatchNorm* DeepNorm* "
    "GroupNorm* LayerNormGrad* Normalize* Welford* LogSoftMax* SimpleSoftMax SoftmaxFlash* "
    "SoftmaxGrad* SoftmaxConfig CumSum* Digamma Lgamma DropOut* FasterGeluV2 ReGlu Hypot Fma Rint "
    "SinCos IsNan IsInf IsFinite Clamp Where Logical* Bitwise* ReduceXorSum TopK* Topk* Pad "
    "PadParams PadTiling UnPad* TransData ConfusionTranspose* SelectWithBytesMask* PhiloxRandom "
    "NumericLimits "
    // The library's inner names, which some kernels use.
    "*Impl GetC0Count GetRsvdCnt Barrier PRELOAD TQueConfig get_para_base sbitset* PI "
    // The 950's registers and SIMT, and the compiler's own intrinsics.
    "MicroAPI Reg RegTensor MaskReg Simt GetVecLen VECTOR_REG_WIDTH __VEC_SCOPE__ __simd_* "
    "__local_mem__ asc_* hifloat8_t fp8_* fp4x2_* copy_gm_to_* copy_ubuf_to_* set_vector_mask "
    "set_mask_* set_atomic_* set_ctrl get_ctrl vconv_* vector_dup vadd* vmul* vsub* vdiv vexp "
    "vcadd vcmax vcmin vcgadd vsel vcmp* vgather* vreduce* vbrcb vcopy";

/// The folders of CANN's own headers for kernels.
constexpr std::array kVendorFolders = {"adv_api/",  "basic_api/", "lib/",       "impl/",
                                       "simt_api/", "c_api/",     "micro_api/", "reg_compute/",
                                       "kernel_",   "op_kernel/", "utils/"};

bool isLacking(std::string_view name) {
  return std::ranges::any_of(splitAt(kLacking, " "), [&](std::string_view pattern) {
    if (pattern.ends_with('*')) return name.starts_with(pattern.substr(0, pattern.size() - 1));
    return pattern.starts_with('*') ? name.ends_with(pattern.substr(1)) : name == pattern;
  });
}

/// Empty if the error is of another kind.
std::string missingIn(const std::string& error) {
  static const std::regex kHeader(R"(^'?([\w./]+\.h)(?:: No such file|' file not found))");
  // Whatever the kernel asks of the vendor's namespace or classes is taken to exist there.
  static const std::regex kVendors(
      R"('(\w+)' (?:is not a member of|in namespace) '(?:AscendC|matmul)[\w:]*')"
      R"(|'AscendC::(\w+)' has not been declared)"
      R"(|'(?:const )?(?:class|struct) AscendC::(?:LocalTensor|GlobalTensor|TPipe|TQue|TBuf|Matmul).*' has no member named '(\w+)')"
      R"(|no (?:member|type|template) named '(\w+)' in (?:namespace )?'AscendC)");
  static const std::regex kUndeclared(
      R"('(\w+)' (?:was not declared|has not been declared|does not name a|is not a namespace))"
      R"(|no arguments to '(\w+)')"
      R"(|(?:undeclared identifier|unknown type name|no template named) '(\w+)')");
  std::smatch match;
  const auto name = [&] {
    return std::find_if(match.begin() + 1, match.end(), [](auto group) { return group.matched; })
        ->str();
  };
  if (std::regex_search(error, match, kHeader)) {
    const bool isVendors = std::ranges::any_of(
        kVendorFolders, [&](auto folder) { return name().starts_with(folder); });
    return isVendors ? name() : "";
  }
  if (std::regex_search(error, match, kVendors)) return name();
  return std::regex_search(error, match, kUndeclared) && isLacking(name()) ? name() : "";
}

}  // namespace

std::vector<std::string> findMissingNames(std::string_view log) {
  constexpr std::string_view kError = "error: ";
  constexpr size_t kLongestError = 400;
  std::vector<std::string> names;
  for (const std::string_view line : splitAt(log, "\n")) {
    const size_t start = line.find(kError);
    if (start == std::string_view::npos) continue;
    std::string name = missingIn(std::string(line.substr(start + kError.size(), kLongestError)));
    if (!name.empty() && std::ranges::count(names, name) == 0) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace tilescope::emu
