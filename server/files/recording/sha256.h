// OpenSSL's SHA-256, by which a referee tells the server's file from a forgery.
#pragma once

#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace sortie::recording {

class Sha256 {
 public:
  Sha256();

  void add(std::string_view bytes);
  // Of all that has been added, in hexadecimal.
  [[nodiscard]] std::string finish() const;

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace sortie::recording
