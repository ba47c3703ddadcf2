#include "ascend_emu/printer.h"

#include <fmt/format.h>
#include <fmt/printf.h>

#include "ascend_emu/elements.h"

namespace tilescope::emu {
namespace {

constexpr size_t kMostOutputBytes = 256 << 10;

/// `style` is what stands between the percent sign and the length.
std::string converted(const std::string& style, char conversion, const Number& argument) try {
  const std::string format = '%' + style + conversion;
  const Element element = argument.element;
  if (conversion == 's' && element.type == Type::Pointer && argument.bits != 0)
    return fmt::sprintf(format, std::bit_cast<const char*>(argument.bits));
  if (conversion == 'p' || conversion == 's') return fmt::format("{:#x}", argument.bits);
  if (std::string_view("feEgG").find(conversion) != std::string_view::npos)
    return fmt::sprintf(format, realOf(argument.bits, element));
  if (isReal(element.type)) return fmt::format("{}", realOf(argument.bits, element));
  const bool showsSign = isSigned(element.type) && (conversion == 'd' || conversion == 'i');
  return showsSign           ? fmt::sprintf('%' + style + "lld", wholeOf(argument.bits, element))
         : conversion == 'c' ? std::string(1, static_cast<char>(argument.bits))
                             : fmt::sprintf('%' + style + "ll" + conversion, argument.bits);
} catch (const fmt::format_error&) {
  return '%' + style + conversion;
}

}  // namespace

bool Printer::isFull() const { return text_.size() >= kMostOutputBytes; }

void Printer::append(std::string_view more) {
  if (isFull()) return;
  text_ += more.substr(0, kMostOutputBytes - text_.size());
  if (isFull())
    text_ += fmt::format("\n(The rest is over the limit of {} KiB.)\n", kMostOutputBytes >> 10);
}

void Printer::print(std::string_view format, std::span<const Number> arguments) {
  for (size_t percent = 0; !isFull() && (percent = format.find('%')) != std::string_view::npos;) {
    const size_t length = format.find_first_not_of("-+ #.0123456789", percent + 1);
    const size_t conversion = format.find_first_not_of("hlzjt", length);
    if (conversion == std::string_view::npos) break;
    append(format.substr(0, percent));
    if (format[conversion] == '%' || arguments.empty()) {
      append(format.substr(percent, format[conversion] == '%' ? 1 : conversion + 1 - percent));
    } else {
      append(converted(std::string(format.substr(percent + 1, length - percent - 1)),
                       format[conversion], arguments.front()));
      arguments = arguments.subspan(1);
    }
    format.remove_prefix(conversion + 1);
  }
  append(format);
}

void Printer::dump(const Message& title, const std::byte* bytes, Element element, int64_t count,
                   int64_t columns) {
  append(title.text() + "\n[");
  for (int64_t i = 0; i < count && !isFull(); ++i) {
    if (i > 0) append(columns > 0 && i % columns == 0 ? ",\n " : ", ");
    const uint64_t bits = loadElement(bytes, element, i);
    append(isReal(element.type)     ? fmt::format("{}", static_cast<float>(realOf(bits, element)))
           : isSigned(element.type) ? std::to_string(wholeOf(bits, element))
                                    : std::to_string(bits));
  }
  append("]\n");
}

}  // namespace tilescope::emu
