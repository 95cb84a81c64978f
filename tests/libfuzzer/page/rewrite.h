// The way to the page's protobuf, whose headers no unit can include beside libprotobuf's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sortie::libfuzzer {

// Reads a message of the type with this full name, and writes it again. Empty if the page refuses it.
std::optional<std::string> rewrite_as_the_page(std::string_view type, std::string_view bytes);

}  // namespace sortie::libfuzzer
