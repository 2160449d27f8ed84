-- Secrets that are generated once: the session key, and the name of the match pool.
CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS members (
    id TEXT PRIMARY KEY, -- Sent to the service as `user`.
    name TEXT NOT NULL,
    login TEXT NOT NULL UNIQUE, -- The name, case-folded.
    password_hash TEXT NOT NULL,
    is_referee INTEGER NOT NULL DEFAULT 0
);

-- The league's own tables and matches.
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY,
    title TEXT,  -- Null for a match.
    is_open INTEGER NOT NULL DEFAULT 1,
    noted_at TEXT NOT NULL DEFAULT (datetime())
);

-- Each member's last match. It is not in their cookie, since a double tap discards the first answer.
CREATE TABLE IF NOT EXISTS matches (member TEXT PRIMARY KEY, code TEXT NOT NULL);

-- Each game's latest result, from webhooks.
CREATE TABLE IF NOT EXISTS games (
    code TEXT NOT NULL,
    opened_at INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    won TEXT NOT NULL,  -- A JSON object: for each member who played, whether they won. Empty for a reopened game.
    PRIMARY KEY (code, opened_at, number)
);
