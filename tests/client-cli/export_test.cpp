// What an exported page holds.
#include "client-cli/html/export.h"

#include <gmock/gmock.h>
#include <google/protobuf/io/gzip_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <openssl/evp.h>

#include "page/page.h"
#include "recording/file.h"
#include "support/temporary_folder.h"
#include "support/test_world.h"

namespace sortie::web {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kMarkup = "</script><img src=x>";
constexpr std::string_view kContentsTag = R"(id="contents">)";

// The page without its contents, and those as the viewer reads them.
std::pair<std::string, std::string> taken_apart(std::string page) {
  const std::size_t start = page.find(kContentsTag) + kContentsTag.size();
  const std::string base64 = page.substr(start, page.find('<', start) - start);
  const std::vector<unsigned char> digits(base64.begin(), base64.end());
  std::vector<unsigned char> bytes(digits.size());
  const int size = EVP_DecodeBlock(bytes.data(), digits.data(), static_cast<int>(digits.size()));
  google::protobuf::io::ArrayInputStream gzipped(bytes.data(),
                                                 size - static_cast<int>(std::ranges::count(base64, '=')));
  google::protobuf::io::GzipInputStream gzip(&gzipped);
  std::string lines;
  const void* block = nullptr;
  for (int length = 0; gzip.Next(&block, &length);) lines.append(static_cast<const char*>(block), length);
  return {page.erase(start, base64.size()), lines};
}

TEST(Export, ThePageCarriesTheRecordingItselfAndItsNameIsOnlyInTheContents) {
  const auto sink = std::make_shared<recording::ByteSink>();
  recording::record(sink, support::TestWorld().world(), std::vector<std::vector<sim::Input>>(400));
  const auto [shell, contents] = taken_apart(export_replay(kMarkup, sink->bytes()));
  EXPECT_EQ(shell, standalone_page(""));
  EXPECT_EQ(contents, "{\"name\":\"</script><img src=x>\"}\n" + sink->bytes());
}

TEST(Export, NoPageReplacesARecordingWhateverItIsCalled) {
  const support::TemporaryFolder folder;
  recording::record(recording::new_file(folder / "kept.html"), support::TestWorld().world(), {});
  EXPECT_THROW(prepare_to_export(folder / "kept.html"), std::invalid_argument);
  EXPECT_THROW(prepare_to_export(folder / "other.SORTIE"), std::invalid_argument);
  EXPECT_NO_THROW(prepare_to_export(folder / "page.html"));
}

TEST(Export, AFindingsTextIsOnlyInTheContentsAndStaysOnItsLine) {
  const fuzz::Report report{.findings = {{.explanation = std::string(kMarkup) + "\n\"}}"}}};
  const auto [shell, lines] = taken_apart(export_findings(report));
  EXPECT_EQ(shell, standalone_page(""));
  EXPECT_EQ(std::ranges::count(lines, '\n'), 1);
  EXPECT_THAT(lines, HasSubstr(R"("explanation":"</script><img src=x>\n\"}}")"));
}

TEST(Export, ThePageHasTheViewerAndTheEngineAndMayLoadNothing) {
  const std::string page = standalone_page("");
  EXPECT_THAT(page, HasSubstr(R"("replay/viewer.js":"data:)"));
  EXPECT_THAT(page, HasSubstr(R"(id="engine">H4sI)"));
  EXPECT_THAT(page, HasSubstr("default-src 'none'"));
  EXPECT_THAT(page, Not(HasSubstr("connect-src")));
}

}  // namespace
}  // namespace sortie::web
