#include "host/admission/ban_list.h"

#include <map>

#include <gmock/gmock.h>

#include "disk/whole_file.h"
#include "support/temporary_folder.h"

namespace sortie::host {
namespace {

const std::string kEve = "0123456789abcdef";

v1::Ban make_ban(const std::string& id, const std::string& address, std::int64_t until = 0) {
  v1::Ban ban;
  ban.set_id(id);
  ban.set_address(address);
  ban.set_until(until);
  return ban;
}

TEST(Network, HasOneTextHoweverItIsWritten) {
  for (const auto& [written, text] :
       std::map<std::string, std::string>{{"192.0.2.1", "192.0.2.1"},
                                          {"192.0.2.1/32", "192.0.2.1"},
                                          {"::ffff:192.0.2.1", "192.0.2.1"},
                                          {"192.0.2.77/24", "192.0.2.0/24"},
                                          {"192.0.2.1/0", "0.0.0.0/0"},
                                          {"2001:DB8::1", "2001:db8::/64"},
                                          {"2001:db8::1/128", "2001:db8::/64"},
                                          {"2001:db8:0:1::/48", "2001:db8::/48"}}) {
    EXPECT_EQ(Network::parse(written).to_string(), text);
  }
  for (const char* bad : {"", "example.org", "192.0.2", "192.0.2.1:80", "192.0.2.0/", "192.0.2.0/33",
                          "192.0.2.0/-1", "192.0.2.0/8x", "::/129"}) {
    EXPECT_THROW(Network::parse(bad), std::invalid_argument) << bad;
  }
}

TEST(Network, ContainsOnlyItsOwnPartsAndNothingOfTheOtherFamily) {
  const auto contains = [](const char* outer, const char* inner) {
    return Network::parse(outer).contains(Network::parse(inner));
  };
  EXPECT_TRUE(contains("192.0.2.0/25", "192.0.2.127"));
  EXPECT_FALSE(contains("192.0.2.0/25", "192.0.2.128"));
  EXPECT_FALSE(contains("192.0.2.0/25", "192.0.2.0/24"));
  EXPECT_TRUE(contains("2001:db8::/48", "2001:db8:0:ffff::1"));
  EXPECT_FALSE(contains("2001:db8::1", "2001:db8:0:1::1"));
  EXPECT_FALSE(contains("::/0", "192.0.2.1"));
  EXPECT_FALSE(contains("0.0.0.0/0", "::1"));
}

TEST(BanList, ABanHoldsUntilItsLastSecondAndThroughARestart) {
  support::TemporaryFolder folder;
  BanList(folder / "bans.json").add(make_ban("0123456789ABCDEF", "192.0.2.9/24", 100), 0);
  const BanList bans(folder / "bans.json");
  EXPECT_STREQ(bans.refusal(kEve, "198.51.100.1", 99).value().what(),
               "you are banned from this server until 1970-01-01 00:01:40 UTC");
  EXPECT_TRUE(bans.refusal("", "192.0.2.200", 99));
  EXPECT_FALSE(bans.refusal("", "198.51.100.1", 99));
  EXPECT_FALSE(bans.refusal(kEve, "192.0.2.200", 100));
  EXPECT_THAT(bans.list(100), testing::IsEmpty());
}

TEST(BanList, BanningAgainChangesTheTermsAndLiftingLeavesTheOthers) {
  BanList bans("");
  bans.add(make_ban(kEve, ""), 0);
  bans.add(make_ban("", "192.0.2.0/24"), 0);
  bans.add(make_ban(kEve, "", 50), 0);
  EXPECT_FALSE(bans.refusal(kEve, "", 50));
  EXPECT_THROW(bans.remove(make_ban("", "192.0.2.1"), 0), wire::ProtocolError);
  EXPECT_THROW(bans.remove({}, 0), wire::ProtocolError);
  EXPECT_THAT(bans.remove(make_ban("", "192.0.2.1/24"), 0), testing::SizeIs(1));
  EXPECT_THAT(bans.list(0), testing::ElementsAre(testing::Property(&v1::Ban::id, kEve)));
}

TEST(BanList, ABanThatIsNoneOrCannotBeSavedChangesNothing) {
  support::TemporaryFolder folder;
  BanList in_memory("");
  for (const v1::Ban& bad : {make_ban("", ""), make_ban("Eve", ""), make_ban("", "nowhere")})
    EXPECT_THROW(in_memory.add(bad, 0), wire::ProtocolError);
  BanList unwritable(folder / "missing/bans.json");
  EXPECT_THROW(unwritable.add(make_ban(kEve, ""), 0), wire::ProtocolError);
  EXPECT_FALSE(unwritable.refusal(kEve, "", 0));
}

TEST(BanList, AFileByHandIsReadAndOneWithAMistakeIsNamed) {
  support::TemporaryFolder folder;
  const std::filesystem::path file = folder / "bans.json";
  disk::write_file(file, "\xef\xbb\xbf{\"bans\": [\r\n{\"address\": \"192.0.2.1\", \"until\": 9}]}\r\n");
  EXPECT_TRUE(BanList(file).refusal("", "192.0.2.1", 8));
  for (const char* json : {"{", R"({"bans": [{"adress": "192.0.2.1"}]})", R"({"bans": [{"id": "Eve"}]})"}) {
    disk::write_file(file, json);
    EXPECT_THAT([&] { BanList{file}; },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("bans.json")));
  }
}

}  // namespace
}  // namespace sortie::host
