// The page's own readers, held against the libraries that they stand in for. Each must read all that its
// library writes, and whatever both accept they must read alike.
#include <optional>

#include <google/protobuf/util/field_comparator.h>
#include <google/protobuf/util/message_differencer.h>
#include <zstd.h>

#include "chunks.h"
#include "mutate_message.h"
#include "page/rewrite.h"
#include "port/zstd/bits.h"
#include "port/zstd/frame.h"
#include "sortie/v1/wire.pb.h"
#include "target.h"

namespace sortie::libfuzzer {
namespace {

constexpr std::size_t kLargestContent = std::size_t{256} << 10;

std::optional<std::string> decompress_as_the_page(std::string_view frame) try {
  if (zstd::content_size(frame) > kLargestContent) return std::nullopt;
  return zstd::decompress(frame);
} catch (const zstd::Corrupt&) {
  return std::nullopt;
}

std::optional<std::string> decompress_by_libzstd(std::string_view frame) {
  const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > kLargestContent) return std::nullopt;
  std::string content(size, '\0');
  if (ZSTD_decompress(content.data(), size, frame.data(), frame.size()) != size) return std::nullopt;
  return content;
}

std::string compress_by_libzstd(std::string_view content, int level) {
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), content.data(), content.size(), level));
  return frame;
}

bool run_zstd(std::string_view input) {
  const std::optional<std::string> content = decompress_as_the_page(input);
  if (!content) return false;
  expect(decompress_by_libzstd(input).value_or(*content) == *content,
         "the page reads a frame as libzstd does");
  if (input.size() % 8 == 0) {
    expect(decompress_as_the_page(compress_by_libzstd(*content, static_cast<int>(input.size() / 8 % 9))) ==
               content,
           "the page reads what libzstd writes");
  }
  return true;
}

// Most changes are best made to the frame itself.
std::string mutate_zstd(std::string_view input, Mutator& mutator) {
  const std::optional<std::string> content = mutator.one_in(8) ? decompress_by_libzstd(input) : std::nullopt;
  return content ? compress_by_libzstd(Mutator::bytes(*content), mutator.below(12) - 2) : "";
}

Seeds zstd_seeds() {
  Seeds seeds{zstd::store("Sortie"), compress_by_libzstd(std::string(300, 'x'), 1)};
  for (const std::string& file : project_files("tests/golden/v2", ".sortie"))
    for (const recording::Chunk& chunk : chunks_of(file)) seeds.push_back(chunk.payload);
  for (const std::string& text : project_files("tests/scene/suite"))
    seeds.push_back(compress_by_libzstd(text, 19));
  return seeds;
}

bool are_equal(const google::protobuf::Message& left, const google::protobuf::Message& right) {
  google::protobuf::util::DefaultFieldComparator comparator;
  comparator.set_treat_nan_as_equal(true);
  google::protobuf::util::MessageDifferencer differencer;
  differencer.set_field_comparator(&comparator);
  return differencer.Compare(left, right);
}

// The first byte is a kind of chunk, which says what message the rest is.
bool run_protobuf(std::string_view input) {
  if (input.empty()) return false;
  const auto kind = static_cast<recording::ChunkKind>(input.front());
  const auto expected = message_for(kind);
  std::optional<std::string> rewritten = rewrite_as_the_page(expected->GetTypeName(), input.substr(1));
  if (!codec::parse(input.substr(1), *expected)) return false;
  expected->DiscardUnknownFields();
  if (!rewritten) rewritten = rewrite_as_the_page(expected->GetTypeName(), expected->SerializeAsString());
  const auto actual = message_for(kind);
  expect(rewritten && codec::parse(*rewritten, *actual) && are_equal(*expected, *actual),
         "the page reads and writes a message as libprotobuf does");
  return true;
}

std::string mutate_protobuf(std::string_view input, Mutator& mutator) {
  if (input.empty() || mutator.one_in(2)) return {};
  const auto message = message_for(static_cast<recording::ChunkKind>(input.front()));
  if (!codec::parse(input.substr(1), *message)) return {};
  mutate_message(*message, mutator);
  return input.front() + message->SerializeAsString();
}

Seeds protobuf_seeds() {
  Seeds seeds;
  for (const std::string& message : serialized(seed_messages<v1::Envelope>("frames")))
    seeds.push_back("E" + message);
  for (const recording::Chunk& chunk : chunks_of(seed_recordings().front()))
    seeds.push_back(static_cast<char>(chunk.kind) + decompress_by_libzstd(chunk.payload).value_or(""));
  return seeds;
}

}  // namespace

std::vector<Target> page_targets() {
  return {{"zstd", run_zstd, mutate_zstd, zstd_seeds, protobuf_dictionary},
          {"protobuf", run_protobuf, mutate_protobuf, protobuf_seeds, protobuf_dictionary}};
}

}  // namespace sortie::libfuzzer
