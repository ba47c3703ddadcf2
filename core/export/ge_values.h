#pragma once

// Attributes and tensor descriptions in GE's file format.

#include <ge.pb.h>

#include "graph/shapes.h"

namespace tilescope {

using GeAttributes = google::protobuf::RepeatedPtrField<ge::AttrEntry>;

/// Replaces an entry of the same name. "outer/inner" goes into a nested attribute. A constant is
/// written without its elements.
void setAttribute(GeAttributes& attributes, const std::string& name, const AttributeValue& value);

void writeDesc(const TensorDesc& desc, ge::TensorDescriptor& out);
/// The inferred type and shape, with whatever else the file had.
void writeDesc(const TensorFacts& facts, const std::optional<TensorDesc>& stored,
               ge::TensorDescriptor& out);

}  // namespace tilescope
