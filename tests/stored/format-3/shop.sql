-- The schema of the sample shop's second release.
CREATE TABLE accounts (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  password BLOB NOT NULL,
  agreedAt INTEGER,
  template BLOB CHECK (template IS NULL OR agreedAt IS NOT NULL)
, consent TEXT, codesDue INTEGER NOT NULL DEFAULT 0);
CREATE TABLE sessions (
  tokenHash TEXT PRIMARY KEY,
  account INTEGER NOT NULL REFERENCES accounts,
  endsAt INTEGER NOT NULL, presentAt INTEGER NOT NULL DEFAULT 0, wasAbsent INTEGER NOT NULL DEFAULT 0);
CREATE TABLE orders (
  number INTEGER PRIMARY KEY,
  account INTEGER NOT NULL REFERENCES accounts,
  packets TEXT NOT NULL,
  confirmedBy TEXT NOT NULL
, id TEXT);
CREATE UNIQUE INDEX accountsByConsent ON accounts (consent);
CREATE UNIQUE INDEX ordersById ON orders (account, id);
CREATE TABLE samples (
  signIn TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
  sample BLOB NOT NULL,
  receivedAt INTEGER NOT NULL
);
CREATE INDEX samplesBySignIn ON samples (signIn);
CREATE TABLE heldOrders (
  signIn TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
  id TEXT NOT NULL,
  packets TEXT NOT NULL,
  because TEXT NOT NULL,
  strict TEXT,
  code TEXT NOT NULL,
  codeEndsAt INTEGER NOT NULL
);
CREATE TABLE wrongCodes (account INTEGER NOT NULL REFERENCES accounts, triedAt INTEGER NOT NULL);
CREATE TABLE models (base TEXT PRIMARY KEY, calibrated BLOB NOT NULL);
PRAGMA user_version = 2;
