#include "host/storage/recording_metadata.h"

#include <gmock/gmock.h>

#include "disk/whole_file.h"
#include "support/temporary_folder.h"

namespace sortie::host {
namespace {

TEST(RecordingMetadata, OnlyAMissingDigestMakesARecordingPublic) {
  support::TemporaryFolder folder;
  const std::filesystem::path recording = folder / "m.sortie";
  EXPECT_EQ(load_password_digest(disk::local_disk(), recording), "");
  save_password_digest(disk::local_disk(), recording, "salt:digest");
  EXPECT_EQ(load_password_digest(disk::local_disk(), recording), "salt:digest");
  disk::write_file(password_path(recording), "");
  EXPECT_THROW(load_password_digest(disk::local_disk(), recording), disk::FileError);
}

TEST(RecordingMetadata, ClaimsStayPrivateThoughADraftWasLeftOpenToAll) {
  using std::filesystem::perms;
  support::TemporaryFolder folder;
  const std::filesystem::path recording = folder / "m.sortie";
  disk::create_file(folder / "m.sortie.seats.new", "stale");
  const match::Claims claims{"", "digest", "bot", ""};
  save_claims(disk::local_disk(), recording, claims);
  EXPECT_EQ(load_claims(disk::local_disk(), recording), claims);
  EXPECT_EQ(std::filesystem::status(claims_path(recording)).permissions(),
            perms::owner_read | perms::owner_write);
}

}  // namespace
}  // namespace sortie::host
