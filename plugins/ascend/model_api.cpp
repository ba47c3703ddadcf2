#include "ascend/model_api.h"

namespace tilescope::ascend {
namespace {

Result<ModelApi> bindModelApi() {
  ModelApi api;
  const Library library = TS_TRY(Cann::openLibrary({"libascendcl.so", "libacl_mdl.so"}));
  TS_TRY(bindAll(library, api.load, api.unload, api.createDesc, api.fillDesc, api.destroyDesc,
                 api.inputCount, api.outputCount, api.inputName, api.inputBytes, api.outputBytes,
                 api.inputType, api.outputType, api.inputDims, api.outputDims, api.createBuffer,
                 api.updateBuffer, api.bufferAddress, api.destroyBuffer, api.createDataset,
                 api.addBuffer, api.destroyDataset, api.batches, api.imageSizes, api.gearCount,
                 api.gears, api.setBatch, api.setImageSize, api.setGear, api.createShape,
                 api.destroyShape, api.setShape, api.shapeIn, api.rankOf, api.sizeOf, api.bytesOf,
                 api.execute));
  return api;
}

}  // namespace

const Result<ModelApi>& ModelApi::get() {
  static const Result<ModelApi> kApi = bindModelApi();
  return kApi;
}

}  // namespace tilescope::ascend
