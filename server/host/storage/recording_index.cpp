#include "host/storage/recording_index.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "text/text.h"
#include "wire/framing.h"

namespace sortie::host {
namespace {

constexpr int kSchemaVersion = 1;
constexpr int kBusyMilliseconds = 5000;  // Two servers may share a folder.

// Each query walks one B-tree in the order of its answer, so a page costs the same in a library of any size.
constexpr const char* kSchema = R"(
  CREATE TABLE IF NOT EXISTS files (
    name TEXT PRIMARY KEY, bytes INTEGER, modified INTEGER, private INTEGER, unread INTEGER) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS unread_files ON files (modified) WHERE unread;

  CREATE TABLE IF NOT EXISTS summaries (
    name TEXT PRIMARY KEY REFERENCES files ON DELETE CASCADE, private INTEGER, mission TEXT, match_key TEXT,
    message BLOB);
  CREATE INDEX IF NOT EXISTS summaries_by_match ON summaries (match_key);

  -- What finds a recording: '' for any, 'mission NAME', and 'player NAME' and 'id ID' for each who flew.
  CREATE TABLE IF NOT EXISTS terms (
    term TEXT, started INTEGER, name TEXT REFERENCES files ON DELETE CASCADE,
    PRIMARY KEY (term, started, name)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS terms_by_name ON terms (name);

  -- The one file that counts for each public match, what each player earned in it, and the sums, which the
  -- triggers keep.
  CREATE TABLE IF NOT EXISTS counted (
    name TEXT PRIMARY KEY REFERENCES files ON DELETE CASCADE, match_key TEXT UNIQUE);
  CREATE TABLE IF NOT EXISTS results (
    player TEXT, started INTEGER, name TEXT REFERENCES files ON DELETE CASCADE, player_name TEXT,
    player_id TEXT, won INTEGER, score INTEGER, kills INTEGER, deaths INTEGER);
  CREATE INDEX IF NOT EXISTS results_by_name ON results (name);
  CREATE INDEX IF NOT EXISTS results_by_player ON results (player, started);
  CREATE TABLE IF NOT EXISTS totals (
    player TEXT PRIMARY KEY, matches INTEGER, wins INTEGER, score INTEGER, kills INTEGER, deaths INTEGER);
  CREATE INDEX IF NOT EXISTS totals_by_rank ON totals (wins DESC, score DESC, player);

  CREATE TRIGGER IF NOT EXISTS add_result AFTER INSERT ON results BEGIN
    INSERT INTO totals VALUES (new.player, 1, new.won, new.score, new.kills, new.deaths)
    ON CONFLICT DO UPDATE SET matches = matches + 1, wins = wins + new.won, score = score + new.score,
                              kills = kills + new.kills, deaths = deaths + new.deaths;
  END;
  CREATE TRIGGER IF NOT EXISTS remove_result AFTER DELETE ON results BEGIN
    UPDATE totals SET matches = matches - 1, wins = wins - old.won, score = score - old.score,
                      kills = kills - old.kills, deaths = deaths - old.deaths WHERE player = old.player;
    DELETE FROM totals WHERE player = old.player AND matches = 0;
  END;
)";

constexpr const char* kSearch = R"(
  SELECT message FROM terms AS found CROSS JOIN summaries USING (name)
  WHERE term = ?1 AND started >= ?2 AND (started, name) < (?3, ?4) AND (?5 = '' OR mission = ?5)
    AND (NOT private OR ?6 OR EXISTS (
      SELECT 1 FROM terms WHERE term = ?7 AND started = found.started AND name = found.name))
  ORDER BY started DESC, name DESC LIMIT ?8)";

constexpr const char* kLeaderboard = R"(
  SELECT player_name, player_id, matches, wins, totals.score, totals.kills, totals.deaths
  FROM totals CROSS JOIN results ON results.rowid = (
    SELECT rowid FROM results WHERE player = totals.player ORDER BY started DESC LIMIT 1)
  ORDER BY wins DESC, totals.score DESC, totals.player LIMIT ?)";

constexpr const char* kCopyOfCounted = R"(
  WHERE name = (SELECT summaries.name FROM counted JOIN summaries USING (match_key)
                WHERE counted.name = ?1 AND summaries.name != ?1 AND NOT summaries.private))";

SQLite::Statement query(const SQLite::Database& database, const std::string& sql, const auto&... values) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, values...);
  return statement;
}

std::vector<StoredFile> select_files(const SQLite::Database& database, const std::string& condition,
                                     const auto&... values) {
  std::vector<StoredFile> files;
  auto rows = query(database, "SELECT name, bytes, modified, private FROM files " + condition, values...);
  while (rows.executeStep()) {
    files.push_back({rows.getColumn(0).getString(), rows.getColumn(1).getInt64(),
                     rows.getColumn(2).getInt64(), rows.getColumn(3).getInt() != 0});
  }
  return files;
}

std::optional<StoredFile> first_of(const std::vector<StoredFile>& files) {
  return files.empty() ? std::nullopt : std::optional(files.front());
}

std::string id_term(const std::string& id) { return "id " + id; }
std::string name_term(const std::string& name) { return "player " + text::skeleton(name); }
std::string mission_term(const std::string& name) { return "mission " + text::skeleton(name); }

// A page ends at a recording and not at a count, so none is missed or repeated as others come and go.
struct Cursor {
  std::int64_t started = 0;
  std::string name;

  auto operator<=>(const Cursor&) const = default;
};

Cursor end_of(const v1::SearchRecordings& request) {
  Cursor before{request.has_before() ? request.before() : std::numeric_limits<std::int64_t>::max()};
  if (request.page().empty()) return before;
  Cursor page;
  const char* const end = request.page().data() + request.page().size();
  const auto [slash, error] = std::from_chars(request.page().data(), end, page.started);
  if (error != std::errc{} || slash == end || *slash != '/')
    throw wire::ProtocolError(v1::Error::INVALID, text::quote(request.page()) + " names no page");
  page.name.assign(slash + 1, end);
  return std::min(page, before);
}

}  // namespace

RecordingIndex::RecordingIndex(const std::filesystem::path& path)
    : database_(std::make_unique<SQLite::Database>(
          path.empty() ? ":memory:" : path.string(),
          SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_URI, kBusyMilliseconds)) {
  // Not WAL, whose mapped file would crash the server if it were cut short. No syncs either: an index that a
  // loss of power has damaged is made again.
  database_->exec("PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON");
  if (database_->execAndGet("PRAGMA quick_check(1)").getString() != "ok")
    throw SQLite::Exception("it is damaged", SQLITE_CORRUPT);
  const int version = database_->execAndGet("PRAGMA user_version").getInt();
  if (version == kSchemaVersion) return;
  if (version != 0) throw SQLite::Exception("it is of another version", SQLITE_NOTADB);
  transaction([&] { database_->exec(fmt::format("{} PRAGMA user_version = {}", kSchema, kSchemaVersion)); });
}

RecordingIndex::~RecordingIndex() = default;

void RecordingIndex::transaction(const std::function<void()>& changes) {
  SQLite::Transaction open(*database_, SQLite::TransactionBehavior::IMMEDIATE);
  changes();
  open.commit();
}

void RecordingIndex::add(const StoredFile& file) {
  remove(file.name);
  query(*database_, "INSERT INTO files VALUES (?, ?, ?, ?, 1)", file.name, file.bytes, file.modified,
        int{file.is_private})
      .exec();
}

void RecordingIndex::remove(const std::string& name) {
  const std::optional<StoredFile> copy = first_of(select_files(*database_, kCopyOfCounted, name));
  query(*database_, "DELETE FROM files WHERE name = ?", name).exec();
  if (copy) add(*copy);
}

void RecordingIndex::mark_read(const StoredFile& file, const std::optional<v1::RecordingSummary>& summary,
                               const std::string& match_key) {
  if (find(file.name) != file) return;
  if (query(*database_, "UPDATE files SET unread = 0 WHERE name = ? AND unread", file.name).exec() == 0)
    return;
  if (!summary) return;

  const std::string message = summary->SerializeAsString();
  auto insert = query(*database_, "INSERT INTO summaries VALUES (?, ?, ?, ?, ?)", file.name,
                      int{file.is_private}, mission_term(summary->mission()), match_key);
  insert.bind(5, message.data(), static_cast<int>(message.size()));
  insert.exec();

  const auto add_term = [&](const std::string& term) {
    query(*database_, "INSERT OR IGNORE INTO terms VALUES (?, ?, ?)", term, summary->started(), file.name)
        .exec();
  };
  add_term("");
  add_term(mission_term(summary->mission()));
  const bool counts =
      !file.is_private && !match_key.empty() &&
      query(*database_, "INSERT OR IGNORE INTO counted VALUES (?, ?)", file.name, match_key).exec() > 0;
  for (const v1::PlayerScore& player : summary->players()) {
    add_term(name_term(player.name()));
    if (!player.id().empty()) add_term(id_term(player.id()));
    if (!counts || player.bot()) continue;
    query(*database_, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
          player.id().empty() ? name_term(player.name()) : id_term(player.id()), summary->started(),
          file.name, player.name(), player.id(), int{player.winner()}, player.score(), player.kills(),
          player.deaths())
        .exec();
  }
}

std::vector<StoredFile> RecordingIndex::files() const { return select_files(*database_, "ORDER BY name"); }

std::optional<StoredFile> RecordingIndex::find(const std::string& name) const {
  return first_of(select_files(*database_, "WHERE name = ?", name));
}

std::optional<StoredFile> RecordingIndex::newest_unread() const {
  return first_of(select_files(*database_, "WHERE unread ORDER BY modified DESC LIMIT 1"));
}

bool RecordingIndex::played_in(const std::string& id, const std::string& name) const {
  return query(*database_, "SELECT 1 FROM terms WHERE name = ? AND term = ?", name, id_term(id))
      .executeStep();
}

v1::RecordingPage RecordingIndex::search(const v1::SearchRecordings& request, const Viewer& viewer) const {
  if (request.limit() > kMaxPageRows) {
    throw wire::ProtocolError(v1::Error::INVALID, fmt::format("a page has at most {} recordings, not {}",
                                                              kMaxPageRows, request.limit()));
  }
  const int limit = static_cast<int>(request.limit() == 0 ? kDefaultPageRows : request.limit());
  const std::string mission = request.mission().empty() ? "" : mission_term(request.mission());
  std::string term = mission;
  if (!request.player().empty()) {
    // An id that is known comes first, so that nobody is found by taking it for a name.
    term = id_term(request.player());
    if (!query(*database_, "SELECT 1 FROM terms WHERE term = ?", term).executeStep())
      term = name_term(request.player());
  }
  const Cursor end = end_of(request);
  auto rows = query(*database_, kSearch, term,
                    request.has_since() ? request.since() : std::numeric_limits<std::int64_t>::min(),
                    end.started, end.name, mission, int{viewer.admin}, id_term(viewer.id), limit + 1);

  v1::RecordingPage page;
  while (rows.executeStep()) {
    if (page.recordings_size() == limit) {
      const v1::RecordingSummary& last = page.recordings(limit - 1);
      page.set_next(fmt::format("{}/{}", last.started(), last.name()));
    } else if (!page.add_recordings()->ParseFromString(rows.getColumn(0).getString())) {
      throw SQLite::Exception("it is damaged", SQLITE_CORRUPT);
    }
  }
  return page;
}

v1::League RecordingIndex::leaderboard() const {
  v1::League league;
  league.set_matches(database_->execAndGet("SELECT count(*) FROM counted").getUInt());
  for (auto rows = query(*database_, kLeaderboard, kLeaderboardRows); rows.executeStep();) {
    v1::League::Row& row = *league.add_players();
    row.set_name(rows.getColumn(0).getString());
    row.set_id(rows.getColumn(1).getString());
    row.set_matches(rows.getColumn(2).getUInt());
    row.set_wins(rows.getColumn(3).getUInt());
    row.set_score(rows.getColumn(4).getInt64());
    row.set_kills(rows.getColumn(5).getInt64());
    row.set_deaths(rows.getColumn(6).getInt64());
  }
  return league;
}

}  // namespace sortie::host
