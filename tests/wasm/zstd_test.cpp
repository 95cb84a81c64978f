// The page must read exactly what libzstd wrote, and survive anything else.
#include <memory>
#include <optional>
#include <random>
#include <string>

#include <gtest/gtest.h>
#include <zstd.h>

#include "port/zstd/bits.h"
#include "port/zstd/frame.h"

namespace sortie::zstd {
namespace {

// Runs, copies from near and far, and bytes from an alphabet of some size, to draw out every kind of block.
std::string sample(std::mt19937& random, std::size_t size) {
  const unsigned alphabet = 1U << (random() % 9);
  const unsigned longest = 1U << (random() % 13);
  std::string bytes;
  while (bytes.size() < size) {
    const std::size_t length = 1 + random() % longest;
    const auto choice = random() % 4;
    if (choice == 0) bytes.append(length, static_cast<char>(random() % alphabet));
    if (choice == 1) bytes += bytes.substr(random() % (bytes.size() + 1), length);
    for (std::size_t each = 0; choice > 1 && each < length; ++each)
      bytes += static_cast<char>(random() % (1 + random() % alphabet));
  }
  return bytes.substr(0, size);
}

std::string compressed(const std::string& content, int level, bool with_checksum = false) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, with_checksum ? 1 : 0);
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size()));
  return frame;
}

std::optional<std::string> by_libzstd(const std::string& frame, std::size_t size) {
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, frame.data(), frame.size()) != size) return std::nullopt;
  return content;
}

TEST(Zstd, ReadsWhatLibzstdWritesAtEveryLevelAndWritesWhatItReads) {
  std::mt19937 random(1984);
  for (int round = 0; round < 240; ++round) {
    const std::string content = sample(random, random() % (1U << (round % 20)));
    const std::string frame = compressed(content, round % 23 - 3, round % 3 == 0);
    ASSERT_EQ(content_size(frame), content.size());
    ASSERT_TRUE(decompress(frame) == content) << "round " << round;
    ASSERT_TRUE(by_libzstd(store(content), content.size()) == content) << "round " << round;
  }
}

TEST(Zstd, ADamagedFrameIsRefusedOrReadAsLibzstdReadsIt) {
  std::mt19937 random(1984);
  int refused = 0;
  for (int round = 0; round < 60; ++round) {
    const std::string content = sample(random, 300 + random() % 1500);
    const std::string whole = compressed(content, 1 + round % 19);
    for (int each = 0; each < 100; ++each) {
      std::string frame = whole;
      char& byte = frame[random() % frame.size()];
      byte = static_cast<char>(byte ^ (1 << random() % 8));
      try {
        const std::string read = decompress(frame);
        ASSERT_TRUE(by_libzstd(frame, read.size()).value_or(read) == read) << "round " << round;
      } catch (const Corrupt&) {
        ++refused;
      }
    }
    EXPECT_THROW(decompress(whole.substr(0, random() % whole.size())), Corrupt);
  }
  EXPECT_GT(refused, 1000);
}

}  // namespace
}  // namespace sortie::zstd
