#include "client-cli/net/desync_report.h"

#include <gmock/gmock.h>

#include "support/temporary_folder.h"

namespace sortie::client {
namespace {

TEST(DesyncReport, EachGetsAFileOfItsOwn) {
  const support::TemporaryFolder folder;
  save_desync_report({}, "first", folder.path());
  save_desync_report({}, "second", folder.path());
  EXPECT_EQ(support::read_file(folder / "sortie-desync-1.txt"), "first");
  EXPECT_EQ(support::read_file(folder / "sortie-desync-2.txt"), "second");
}

TEST(DesyncReport, SaysWhyNoneWasSaved) {
  const support::TemporaryFolder folder;
  EXPECT_THAT(save_desync_report({}, "text", folder / "missing"), testing::HasSubstr("No report"));
}

}  // namespace
}  // namespace sortie::client
