-- The schema of the sample shop's first release.
CREATE TABLE IF NOT EXISTS accounts (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  password BLOB NOT NULL,
  agreedAt INTEGER,
  template BLOB CHECK (template IS NULL OR agreedAt IS NOT NULL)
);
CREATE TABLE IF NOT EXISTS sessions (
  tokenHash TEXT PRIMARY KEY,
  account INTEGER NOT NULL REFERENCES accounts,
  endsAt INTEGER NOT NULL,
  doubted INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS orders (
  number INTEGER PRIMARY KEY,
  account INTEGER NOT NULL REFERENCES accounts,
  packets TEXT NOT NULL,
  confirmedBy TEXT NOT NULL
);
