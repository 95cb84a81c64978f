#include "page/page.h"

#include <array>
#include <stdexcept>

#include <fmt/format.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#define ZLIB_CONST
#include <zlib.h>

#include "embedded/engine.h"
#include "embedded/page.h"
#include "embedded/solo.h"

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

std::string digest_of(std::string_view contents) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(as_bytes(contents), contents.size(), digest.data());
  return base64(digest.data(), digest.size());
}

// How a content security policy allows one inline script or style.
std::string hash_source(std::string_view contents) { return "'sha256-" + digest_of(contents) + "'"; }

// It is weak because the file is sent both compressed and plain.
std::string etag_of(std::string_view contents) { return "W/\"" + digest_of(contents) + '"'; }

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

std::string gzip(std::string_view bytes) {
  constexpr int kWithGzipHeader = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWithGzipHeader, 8, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  std::string compressed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = as_bytes(bytes);
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<unsigned char*>(compressed.data());
  stream.avail_out = compressed.size();
  deflate(&stream, Z_FINISH);
  compressed.resize(stream.total_out);
  deflateEnd(&stream);
  return compressed;
}

const std::vector<PageFile>& page_files() {
  static const std::vector<PageFile> kFiles = [] {
    std::vector<PageFile> files;
    files.reserve(embedded::kPage.size() + embedded::kEngine.size() + embedded::kSolo.size());
    for (const auto& [name, bytes] : embedded::kPage)
      files.push_back({name, type_of(name), bytes, gzip(bytes), etag_of(bytes)});
    for (const auto& [name, bytes] : embedded::kEngine)
      files.push_back({name, "application/gzip", bytes, "", etag_of(bytes)});
    for (const auto& [name, bytes] : embedded::kSolo)
      files.push_back({name, "application/gzip", bytes, "", etag_of(bytes)});
    return files;
  }();
  return kFiles;
}

std::string standalone_page(std::string_view gzipped, std::string_view entry, std::string_view module) {
  if (embedded::kEngine.empty())
    throw std::runtime_error("this program was built with SORTIE_WEB=OFF, and so cannot write a page");
  std::string engine;
  std::string style;
  std::string icon;
  std::vector<std::string> modules;
  for (const PageFile& file : page_files()) {
    if (file.name.ends_with(".css")) style += file.bytes;
    if (file.name.ends_with(".svg")) icon = base64(file.bytes);
    if (file.name.ends_with(".js")) modules.push_back(import_map_entry(file));
    if (file.name == module) engine = base64(file.bytes);
  }
  const std::string imports = fmt::format(R"({{"imports":{{{}}}}})", fmt::join(modules, ",\n"));
  const std::string start = fmt::format(R"(import "{}";)", entry);
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {} {} data: 'wasm-unsafe-eval'; style-src {}; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<title>Sortie</title>
<link rel="icon" href="data:image/svg+xml;base64,{}">
<style>{}</style>
<script type="importmap">{}</script>
<script type="module">{}</script>
<script type="application/gzip" id="engine">{}</script>
<script type="application/gzip" id="contents">{}</script>
</head>
<body><noscript>This page needs JavaScript.</noscript></body>
</html>
)",
                     hash_source(imports), hash_source(start), hash_source(style), icon, style, imports,
                     start, engine, base64(gzipped));
}

}  // namespace sortie::web
