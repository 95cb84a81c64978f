#include "client-cli/net/identity.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <optional>

#include <gmock/gmock.h>

#include "support/temporary_folder.h"

namespace sortie::net {
namespace {

class Identities : public testing::Test {
 protected:
  Identities() { setenv("XDG_STATE_HOME", (folder / "state").c_str(), 1); }

  support::TemporaryFolder folder;
  Address server{.host = "example.org"};
};

TEST_F(Identities, ASecretIsKeptAndIsForOneServerAndOneRole) {
  const std::string secret = user_secret(server);
  EXPECT_EQ(Identity({.host = "EXAMPLE.org"}, "m", kUserRole).secret(), secret);
  EXPECT_NE(user_secret({.host = "example.org", .port = 1}), secret);
  EXPECT_NE(user_secret({.host = "example.com"}), secret);
  EXPECT_NE(Identity(server, "m", "bot Ann").secret(), secret);
  EXPECT_EQ(std::filesystem::status(folder / "state/sortie/key").permissions(),
            std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST_F(Identities, SeveralInOneMatchDifferAndOneThatIsRunAgainGetsItsOwnBack) {
  const Identity first(server, "m", "bot");
  std::optional<Identity> second(std::in_place, server, "m", "bot");
  const Identity third(server, "m", "bot");
  const std::string secret = second->secret();
  EXPECT_THAT(secret, testing::Not(testing::AnyOf(first.secret(), third.secret())));
  second.reset();
  EXPECT_EQ(Identity(server, "m", "bot").secret(), secret);
  EXPECT_EQ(Identity(server, "another", "bot").secret(), first.secret());
}

TEST_F(Identities, WithNowhereToKeepAKeyEachRunIsANewPlayer) {
  std::ofstream(folder / "state") << "not a folder";
  testing::internal::CaptureStderr();
  EXPECT_NE(user_secret(server), user_secret(server));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::HasSubstr("will not know this player again"));
}

}  // namespace
}  // namespace sortie::net
