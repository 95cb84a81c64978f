// Who is kept out of the whole server, by id or by address, and the file that keeps them out after a restart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/admission/network.h"
#include "wire/framing.h"

namespace sortie::host {

inline constexpr std::size_t kMaxBans = 10'000;

// Times are seconds since 1970 began. Any thread may ask; one at a time may load, add and remove, which wait
// for the disk.
class BanList {
 public:
  // Reads the file if there is one; with an empty path nothing is kept. Throws std::exception, naming the
  // file.
  explicit BanList(std::filesystem::path file);
  // Reads it again. It throws likewise, and then changes nothing.
  void load();
  // Writes it again, if there are any. Throws wire::ProtocolError.
  void save();

  // What to tell a client that is banned. `id` may be empty, and `address` is a Network's text.
  [[nodiscard]] std::optional<wire::ProtocolError> refusal(const std::string& id, const std::string& address,
                                                           std::int64_t now) const;
  [[nodiscard]] std::vector<v1::Ban> list(std::int64_t now) const;

  // These two throw wire::ProtocolError, and then change nothing. A ban with an id and an address keeps out
  // either, and replaces one with the same two. Returns it as it is kept.
  v1::Ban add(v1::Ban ban, std::int64_t now);
  // Lifts every ban that has this id, this address or this name, and returns them.
  std::vector<v1::Ban> remove(const v1::Ban& key, std::int64_t now);

 private:
  struct Entry {
    // Throws std::invalid_argument.
    explicit Entry(v1::Ban given);

    v1::Ban ban;
    std::optional<Network> network;
  };
  using Entries = std::vector<Entry>;

  [[nodiscard]] std::shared_ptr<const Entries> entries() const;
  [[nodiscard]] Entries in_force(std::int64_t now) const;
  void store(Entries changed);
  void replace(Entries changed);

  const std::filesystem::path file_;
  mutable std::mutex mutex_;  // Never held while the file is written.
  std::shared_ptr<const Entries> entries_;
};

// "until 2027-01-01 12:00:00 UTC: spam", or "for good".
std::string describe_terms(const v1::Ban& ban);

}  // namespace sortie::host
