-- Random values that are made once, and that no member may learn.
CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE IF NOT EXISTS members (
    id TEXT PRIMARY KEY,  -- What the service is given as `user`.
    name TEXT NOT NULL,
    login TEXT NOT NULL UNIQUE,  -- The name, in one case.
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

-- The last that the service has said of each game.
CREATE TABLE IF NOT EXISTS games (
    code TEXT NOT NULL,
    opened_at INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    won TEXT NOT NULL,  -- A JSON object: for each member who played, whether they won. Empty for a reopened game.
    PRIMARY KEY (code, opened_at, number)
);
