// OpenSSL's SHA-256, by which a referee tells the server's file from a forgery.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace sortie::recording {

class Sha256 {
 public:
  Sha256();

  void add(std::string_view bytes);
  // Throws FileError.
  void add_file(const std::filesystem::path& path);
  // In hexadecimal. Nothing may be added afterwards.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

}  // namespace sortie::recording
