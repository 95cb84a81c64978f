#include "page/page.h"

#include <array>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "embedded/page.h"

namespace sortie::web {
namespace {

std::string_view type_of(std::string_view name) {
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

const unsigned char* as_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string base64(const unsigned char* bytes, std::size_t size) {
  std::string text((size + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes, static_cast<int>(size));
  return text;
}

std::string base64(std::string_view bytes) { return base64(as_bytes(bytes), bytes.size()); }

// How a content security policy allows one inline script or style.
std::string hash_source(std::string_view contents) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(as_bytes(contents), contents.size(), digest.data());
  return "'sha256-" + base64(digest.data(), digest.size()) + "'";
}

void replace_all(std::string& text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size()))
    text.replace(at, old.size(), fresh);
}

// A module in a data URL has no folder to be relative to, so it imports the others by their whole names.
std::string import_map_entry(const PageFile& module) {
  std::string source(module.bytes);
  replace_all(source, R"(from "../)", R"(from ")");
  replace_all(source, R"(from "./)",
              fmt::format(R"(from "{}/)", module.name.substr(0, module.name.find('/'))));
  return fmt::format(R"("{}":"data:text/javascript;base64,{}")", module.name, base64(source));
}

}  // namespace

std::vector<PageFile> page_files() {
  std::vector<PageFile> files;
  files.reserve(embedded::kPage.size());
  for (const auto& [name, bytes] : embedded::kPage) files.push_back({name, type_of(name), bytes});
  return files;
}

std::string standalone_page(std::string_view gzipped) {
  std::string style;
  std::string icon;
  std::vector<std::string> modules;
  for (const PageFile& file : page_files()) {
    if (file.name.ends_with(".css")) style += file.bytes;
    if (file.name.ends_with(".svg")) icon = base64(file.bytes);
    if (file.name.ends_with(".js") && !file.name.starts_with("live/"))
      modules.push_back(import_map_entry(file));
  }
  const std::string imports = fmt::format(R"({{"imports":{{{}}}}})", fmt::join(modules, ",\n"));
  constexpr std::string_view kStart = R"(import "replay/offline.js";)";
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {} {} data:; style-src {}; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sortie</title>
<link rel="icon" href="data:image/svg+xml;base64,{}">
<style>{}</style>
<script type="importmap">{}</script>
<script type="module">{}</script>
<script type="application/gzip" id="contents">{}</script>
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
)",
                     hash_source(imports), hash_source(kStart), hash_source(style), icon, style, imports,
                     kStart, base64(gzipped));
}

}  // namespace sortie::web
