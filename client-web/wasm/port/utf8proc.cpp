// What text::printable and its neighbours use of utf8proc, without its tables.
#include <algorithm>
#include <array>

#include <utf8proc.h>

namespace {

// By the length of the encoding.
constexpr std::array kFirstCodes{0, 0, 0x80, 0x800, 0x10000, 0x110000};
constexpr std::array kLeadBits{0, 0, 0xc0, 0xe0, 0xf0, 0xf8};

}  // namespace

utf8proc_ssize_t utf8proc_iterate(const utf8proc_uint8_t* str, utf8proc_ssize_t strlen,
                                  utf8proc_int32_t* codepoint_ref) {
  if (strlen == 0) return 0;
  int size = 1;
  while (size < 5 && str[0] >= kLeadBits[size + 1]) ++size;
  if (size == 5 || size > strlen || (size == 1 && str[0] >= 0x80)) return UTF8PROC_ERROR_INVALIDUTF8;
  utf8proc_int32_t code = str[0] - kLeadBits[size];
  for (int index = 1; index < size; ++index) {
    if ((str[index] & 0xc0) != 0x80) return UTF8PROC_ERROR_INVALIDUTF8;
    code = code << 6 | (str[index] & 0x3f);
  }
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < kFirstCodes[size] || code >= kFirstCodes.back() || surrogate) return UTF8PROC_ERROR_INVALIDUTF8;
  *codepoint_ref = code;
  return size;
}

utf8proc_ssize_t utf8proc_encode_char(utf8proc_int32_t codepoint, utf8proc_uint8_t* dst) {
  const auto size = std::ranges::upper_bound(kFirstCodes, codepoint) - kFirstCodes.begin() - 1;
  for (auto index = size - 1; index > 0; --index, codepoint >>= 6) dst[index] = 0x80 | (codepoint & 0x3f);
  dst[0] = kLeadBits[size] | codepoint;
  return size;
}

// Only the categories that cannot be shown, which Unicode has closed.
utf8proc_category_t utf8proc_category(utf8proc_int32_t codepoint) {
  if (codepoint < 0x20 || (codepoint >= 0x7f && codepoint < 0xa0)) return UTF8PROC_CATEGORY_CC;
  if (codepoint == 0x2028) return UTF8PROC_CATEGORY_ZL;
  return codepoint == 0x2029 ? UTF8PROC_CATEGORY_ZP : UTF8PROC_CATEGORY_CN;
}
