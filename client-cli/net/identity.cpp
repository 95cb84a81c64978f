#include "client-cli/net/identity.h"

#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/hmac.h>
#include <openssl/rand.h>
#include <unistd.h>

#include "client-cli/net/state_folder.h"
#include "disk/file.h"
#include "text/text.h"

namespace sortie::net {
namespace {

using KeyBytes = std::array<unsigned char, 32>;
constexpr std::size_t kKeyDigits = 2 * sizeof(KeyBytes);

std::string to_hex(const KeyBytes& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::string random_key() {
  KeyBytes bytes{};
  if (RAND_bytes(bytes.data(), bytes.size()) != 1)
    throw std::runtime_error("there are no random numbers to be had");
  return to_hex(bytes);
}

std::string hmac(const std::string& key, const std::string& message) {
  KeyBytes digest{};
  if (HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()),
           reinterpret_cast<const unsigned char*>(message.data()), message.size(), digest.data(),
           nullptr) == nullptr) {
    throw std::runtime_error("HMAC-SHA-256 is not available");
  }
  return to_hex(digest);
}

// The file appears whole or not at all, and of several processes that make it at once the first wins.
void create_key(const std::filesystem::path& path) {
  std::filesystem::create_directories(path.parent_path());
  disk::File draft(path.string() + "." + random_key().substr(0, 8), disk::File::OpenMode::Private);
  std::error_code ignored;  // Reading the key tells whether there is one.
  try {
    draft.write(random_key() + '\n');
    draft.commit();
    std::filesystem::create_hard_link(draft.path(), path, ignored);
  } catch (const disk::FileError&) {
    std::filesystem::remove(draft.path(), ignored);
    throw;
  }
  std::filesystem::remove(draft.path(), ignored);
}

struct MasterKey {
  std::string key;
  std::filesystem::path locks;  // Empty if the key is for this run alone.
};

MasterKey load_key() try {
  const std::filesystem::path path = state_folder() / "key";
  if (!std::filesystem::exists(path)) create_key(path);
  std::string key = disk::File(path, disk::File::OpenMode::Read).read(kKeyDigits);
  if (key.size() < kKeyDigits) throw disk::FileError(disk::about_file(path, "it is cut short; delete it"));
  return {key, path.parent_path() / "locks"};
} catch (const std::runtime_error& error) {
  std::cerr << "warning: servers will not know this player again: " << text::printable(error.what()) << '\n';
  return {.key = random_key()};
}

std::string derive_secret(const std::string& key, const Address& server, std::string_view role, int number) {
  const std::string host = text::lower_case(server.host);
  return hmac(key, fmt::format("{}\n{}\n{}\n{}", host == "localhost" ? "127.0.0.1" : host, server.port,
                               number, role));
}

// Each name has one byte of an empty file, so that nothing is left behind, even by kill -9.
bool try_lock(int descriptor, const std::string& digest) {
  const struct flock byte{.l_type = F_WRLCK,
                          .l_whence = SEEK_SET,
                          .l_start = std::stoll(digest.substr(0, 15), nullptr, 16),
                          .l_len = 1};
  if (fcntl(descriptor, F_OFD_SETLK, &byte) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw std::system_error(errno, std::generic_category());
}

}  // namespace

std::string user_secret(const Address& server) { return derive_secret(load_key().key, server, kUserRole, 0); }

Identity::Identity(const Address& server, std::string_view match, std::string_view role) {
  const MasterKey master = load_key();
  secret_ = derive_secret(master.key, server, role, 0);
  if (master.locks.empty()) return;
  try {
    locks_ = open(master.locks.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (locks_ < 0) throw std::system_error(errno, std::generic_category());
    for (int number = 1; !try_lock(locks_, hmac(secret_, std::string(match))); ++number)
      secret_ = derive_secret(master.key, server, role, number);
  } catch (const std::system_error& error) {
    std::cerr << "warning: servers will not know this player again: "
              << disk::about_file(master.locks, error.what()) << '\n';
    secret_ = random_key();
  }
}

Identity::~Identity() {
  if (locks_ >= 0) close(locks_);
}

}  // namespace sortie::net
