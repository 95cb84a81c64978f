#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "text/text.h"

namespace sortie::text {
namespace {

// Each of the first looks like the letter below it. Case matters here: a Greek eta is an H or an n.
constexpr std::u32string_view kLookAlikes = U"АВЕЅІЈКМНОРСТУХԚԜӀаеѕіјорсухһԁԛԝӏΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυıɡ";
constexpr std::u32string_view kLatinTwins = U"ABESIJKMHOPCTYXQWIaesijopcyxhdqwlABEZHIKMNOPTYXaikvopuig";
static_assert(kLookAlikes.size() == kLatinTwins.size());

constexpr utf8proc_int32_t kBlankBraille = 0x2800;

utf8proc_int32_t to_latin(utf8proc_int32_t character, void* /*context*/) {
  if (character == kBlankBraille || utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) return ' ';
  const std::size_t index = kLookAlikes.find(static_cast<char32_t>(character));
  return index == std::u32string_view::npos ? character : static_cast<utf8proc_int32_t>(kLatinTwins[index]);
}

std::string normalize(const std::string& text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map_custom(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
                          static_cast<utf8proc_option_t>(options), to_latin, nullptr);
  const std::unique_ptr<void, decltype(&std::free)> owner(mapped, &std::free);
  return size < 0 ? text : std::string(reinterpret_cast<const char*>(mapped), size);
}

}  // namespace

std::string skeleton(std::string_view text) {
  constexpr int kPlain = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE | UTF8PROC_STRIPMARK;
  // Twice, since taking an accent off may leave a look-alike, which must be replaced before its case is
  // folded.
  const std::string folded = normalize(normalize(utf8_or_latin1(text), kPlain), kPlain | UTF8PROC_CASEFOLD);
  std::string out;
  for (const char byte : folded)
    if (byte != ' ' || (!out.empty() && out.back() != ' ')) out += byte;
  if (out.ends_with(' ')) out.pop_back();
  return out;
}

}  // namespace sortie::text
