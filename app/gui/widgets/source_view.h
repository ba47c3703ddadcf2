#pragma once

#include <QLabel>
#include <QPlainTextEdit>

#include "api/kernel_source.h"

namespace tilescope {

/// A file of a kernel, with one line marked. It is hidden while it has none.
class SourceView final : public QWidget {
 public:
  explicit SourceView(const char* name);

  void setSource(const std::optional<api::SourceLine>& source, bool isFaulty = false);
  /// Without its number.
  QString markedLine() const;

 private:
  QLabel* place_;
  QPlainTextEdit* text_ = new QPlainTextEdit;
};

}  // namespace tilescope
