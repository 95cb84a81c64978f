#include "host/admission/ban_list.h"

#include <algorithm>
#include <ctime>
#include <stdexcept>
#include <utility>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include "disk/whole_file.h"
#include "host/storage/private_file.h"
#include "match/identity.h"
#include "text/text.h"

namespace sortie::host {
namespace {

// In protobuf's JSON, the file is {"bans": [...]}: the answer to an order to list them.
using BanFile = v1::OrderDone;

constexpr std::size_t kMaxBanFileMebibytes = 32;
constexpr std::int64_t kLastSecondOf9999 = 253'402'300'799;

bool has_expired(const v1::Ban& ban, std::int64_t now) { return ban.until() != 0 && ban.until() <= now; }

BanFile read_bans(const std::filesystem::path& path) {
  BanFile file;
  if (path.empty() || !std::filesystem::exists(path)) return file;
  std::string json = disk::read_file(path, kMaxBanFileMebibytes);
  if (json.starts_with("\xef\xbb\xbf")) json.erase(0, 3);
  if (const auto status = google::protobuf::util::JsonStringToMessage(json, &file); !status.ok())
    throw std::invalid_argument(text::printable(status.message().as_string()));
  return file;
}

}  // namespace

BanList::Entry::Entry(v1::Ban given) : ban(std::move(given)) {
  ban.set_id(text::lower_case(ban.id()));
  if (!ban.id().empty() && (ban.id().size() != match::kIdDigits ||
                            ban.id().find_first_not_of("0123456789abcdef") != std::string::npos)) {
    throw std::invalid_argument(
        fmt::format("{} is no id: an id is {} hexadecimal digits", text::quote(ban.id()), match::kIdDigits));
  }
  if (ban.until() < 0 || ban.until() > kLastSecondOf9999)
    throw std::invalid_argument("a ban's end must be in seconds since 1970, or 0 for none");
  if (!ban.address().empty()) ban.set_address(network.emplace(Network::parse(ban.address())).to_string());
  ban.set_name(std::string(text::truncate(text::printable(ban.name()), wire::kMaxPlayerNameBytes)));
  ban.set_reason(std::string(text::truncate(text::printable(ban.reason()), wire::kMaxChatBytes)));
}

BanList::BanList(std::filesystem::path file) : file_(std::move(file)), entries_(std::make_shared<Entries>()) {
  load();
}

void BanList::load() {
  if (!file_.empty() && !in_force(std::time(nullptr)).empty() && !std::filesystem::exists(file_)) {
    save();
    throw std::runtime_error(disk::about_file(file_, "it was gone, and is written again"));
  }
  try {
    const BanFile read = read_bans(file_);
    replace(Entries(read.bans().begin(), read.bans().end()));
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(disk::about_file(file_, std::string("is no list of bans: ") + error.what()));
  }
}

void BanList::save() {
  if (!entries()->empty()) store(*entries());
}

std::optional<wire::ProtocolError> BanList::refusal(const std::string& id, const std::string& address,
                                                    std::int64_t now) const {
  const std::shared_ptr<const Entries> all = entries();
  if (all->empty()) return std::nullopt;
  const std::optional<Network> source =
      address.empty() ? std::nullopt : std::optional(Network::parse(address));
  for (const auto& [ban, network] : *all) {
    const bool by_id = !id.empty() && id == ban.id();
    if (has_expired(ban, now) || !(by_id || (network && source && network->contains(*source)))) continue;
    return wire::ProtocolError(
        v1::Error::BANNED, fmt::format("{} banned from this server {}", by_id ? "you are" : "your address is",
                                       describe_terms(ban)));
  }
  return std::nullopt;
}

std::vector<v1::Ban> BanList::list(std::int64_t now) const {
  std::vector<v1::Ban> bans;
  for (Entry& entry : in_force(now)) bans.push_back(std::move(entry.ban));
  return bans;
}

v1::Ban BanList::add(v1::Ban ban, std::int64_t now) try {
  const Entry added(std::move(ban));
  if (added.ban.id().empty() && !added.network)
    throw std::invalid_argument("a ban needs an id or an address");
  Entries changed = in_force(now);
  std::erase_if(changed, [&](const Entry& old) {
    return old.ban.id() == added.ban.id() && old.ban.address() == added.ban.address();
  });
  if (changed.size() >= kMaxBans) {
    throw wire::ProtocolError(v1::Error::TOO_LARGE,
                              fmt::format("the server has its limit of {} bans", kMaxBans));
  }
  changed.push_back(added);
  store(std::move(changed));
  return added.ban;
} catch (const std::invalid_argument& error) {
  throw wire::ProtocolError(v1::Error::INVALID, error.what());
}

std::vector<v1::Ban> BanList::remove(const v1::Ban& key, std::int64_t now) try {
  const v1::Ban wanted = Entry(key).ban;
  const auto same = [](const std::string& given, const std::string& kept) {
    return !given.empty() && given == kept;
  };
  Entries kept;
  std::vector<v1::Ban> lifted;
  for (Entry& entry : in_force(now)) {
    if (same(wanted.id(), entry.ban.id()) || same(wanted.address(), entry.ban.address()) ||
        same(wanted.name(), entry.ban.name())) {
      lifted.push_back(std::move(entry.ban));
    } else {
      kept.push_back(std::move(entry));
    }
  }
  if (lifted.empty()) throw wire::ProtocolError(v1::Error::NOT_FOUND, "the server has no such ban");
  store(std::move(kept));
  return lifted;
} catch (const std::invalid_argument& error) {
  throw wire::ProtocolError(v1::Error::INVALID, error.what());
}

std::shared_ptr<const BanList::Entries> BanList::entries() const {
  const std::scoped_lock lock(mutex_);
  return entries_;
}

BanList::Entries BanList::in_force(std::int64_t now) const {
  Entries all = *entries();
  std::erase_if(all, [now](const Entry& entry) { return has_expired(entry.ban, now); });
  return all;
}

void BanList::store(Entries changed) {
  BanFile file;
  for (const Entry& entry : changed) *file.add_bans() = entry.ban;
  google::protobuf::util::JsonPrintOptions options;
  options.add_whitespace = true;
  std::string json;
  if (!google::protobuf::util::MessageToJsonString(file, &json, options).ok())
    throw std::logic_error("the bans cannot be written as JSON");
  try {
    if (!file_.empty()) save_private_file(file_, json, Durability::PowerLoss);
  } catch (const disk::FileError& error) {
    throw wire::ProtocolError(v1::Error::INTERNAL, std::string("the bans are unchanged: ") + error.what());
  }
  replace(std::move(changed));
}

void BanList::replace(Entries changed) {
  auto next = std::make_shared<const Entries>(std::move(changed));
  const std::scoped_lock lock(mutex_);
  entries_ = std::move(next);
}

std::string describe_terms(const v1::Ban& ban) {
  return (ban.until() == 0 ? "for good" : fmt::format("until {:%F %T} UTC", fmt::gmtime(ban.until()))) +
         (ban.reason().empty() ? "" : ": " + ban.reason());
}

}  // namespace sortie::host
