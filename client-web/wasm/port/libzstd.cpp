// What recording/format/chunk.cpp uses of libzstd.
#include <string>

#include <zstd.h>

#include "port/zstd/bits.h"
#include "port/zstd/frame.h"

namespace {

constexpr auto kZstdFailure = static_cast<std::size_t>(-1);

std::size_t hand_over(const std::string& bytes, void* out, std::size_t capacity) {
  return bytes.size() > capacity ? kZstdFailure : bytes.copy(static_cast<char*>(out), capacity);
}

std::string_view view_of(const void* bytes, std::size_t size) {
  return {static_cast<const char*>(bytes), size};
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
ZSTD_CCtx* ZSTD_createCCtx() { return nullptr; }
ZSTD_DCtx* ZSTD_createDCtx() { return nullptr; }
std::size_t ZSTD_freeCCtx(ZSTD_CCtx* /*context*/) { return 0; }
std::size_t ZSTD_freeDCtx(ZSTD_DCtx* /*context*/) { return 0; }
unsigned ZSTD_isError(std::size_t result) { return result == kZstdFailure ? 1 : 0; }
const char* ZSTD_getErrorName(std::size_t /*result*/) { return "the buffer is too small"; }
std::size_t ZSTD_compressBound(std::size_t size) { return ZSTD_COMPRESSBOUND(size); }

std::size_t ZSTD_compressCCtx(ZSTD_CCtx* /*context*/, void* out, std::size_t capacity, const void* content,
                              std::size_t size, int /*level*/) {
  return hand_over(sortie::zstd::store(view_of(content, size)), out, capacity);
}

unsigned long long ZSTD_getFrameContentSize(const void* frame, std::size_t size) try {
  return sortie::zstd::content_size(view_of(frame, size));
} catch (const sortie::zstd::Corrupt&) {
  return ZSTD_CONTENTSIZE_ERROR;
}

std::size_t ZSTD_decompressDCtx(ZSTD_DCtx* /*context*/, void* out, std::size_t capacity, const void* frame,
                                std::size_t size) try {
  if (ZSTD_getFrameContentSize(frame, size) > capacity) return kZstdFailure;
  return hand_over(sortie::zstd::decompress(view_of(frame, size)), out, capacity);
} catch (const sortie::zstd::Corrupt&) {
  return kZstdFailure;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
