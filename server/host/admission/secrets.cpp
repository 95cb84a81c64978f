#include "host/admission/secrets.h"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <unistd.h>

#include "recording/sha256.h"

namespace sortie::host {
namespace {

// Few, since strangers can make the server do this. A digest is readable only by the owner of the recording
// that it protects, and guesses over the network are limited in number.
constexpr int kPbkdf2Rounds = 1000;

std::string salted_digest(std::string_view password, std::string_view salt) {
  std::array<unsigned char, 32> digest{};
  if (PKCS5_PBKDF2_HMAC(password.data(), static_cast<int>(password.size()),
                        reinterpret_cast<const unsigned char*>(salt.data()), std::ssize(salt), kPbkdf2Rounds,
                        EVP_sha256(), digest.size(), digest.data()) != 1) {
    throw std::runtime_error("OpenSSL cannot digest a password");
  }
  return fmt::format("{}:{:02x}", salt, fmt::join(digest, ""));
}

std::string plain_digest(std::string_view text) {
  recording::Sha256 digest;
  digest.add(text);
  return digest.finish();
}

}  // namespace

std::string make_secret() {
  std::array<unsigned char, 16> bytes{};
  if (::getentropy(bytes.data(), bytes.size()) != 0)
    throw std::runtime_error("the system has no random numbers");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Digests are compared, because they are of one length.
bool same_secret(std::string_view given, std::string_view right) {
  const std::string wanted = plain_digest(right);
  return CRYPTO_memcmp(plain_digest(given).data(), wanted.data(), wanted.size()) == 0;
}

std::string digest_password(std::string_view password) {
  if (password.size() > wire::kMaxPasswordBytes) {
    throw wire::ProtocolError(v1::Error::TOO_LARGE,
                              fmt::format("a password may have at most {} bytes", wire::kMaxPasswordBytes));
  }
  return password.empty() ? "" : salted_digest(password, make_secret());
}

bool password_matches(std::string_view password, std::string_view password_digest) {
  if (password.empty() || password_digest.empty()) return password.empty() && password_digest.empty();
  return same_secret(salted_digest(password, password_digest.substr(0, password_digest.find(':'))),
                     password_digest);
}

wire::ProtocolError wrong_password(const std::string& thing, std::string_view password,
                                   std::string_view password_digest) {
  if (password_digest.empty())
    return {v1::Error::WRONG_PASSWORD, thing + " is open to all: leave the password out"};
  return {v1::Error::WRONG_PASSWORD,
          thing + (password.empty() ? " needs a password" : " has another password")};
}

}  // namespace sortie::host
