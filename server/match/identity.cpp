#include "match/identity.h"

#include <array>

#include <fmt/format.h>
#include <openssl/sha.h>

namespace sortie::match {

std::string player_key(std::string_view secret) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string player_id(std::string_view secret) { return player_key(secret).substr(0, kIdDigits); }

}  // namespace sortie::match
