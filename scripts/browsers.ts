import which from 'which';

/** Keeps a test browser from calling home. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  // Chromium refuses to start as root otherwise.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** How long a test waits for a browser. It only ends a hang, so a busy machine never reaches it. */
export const PATIENCE_MS = 300_000;

export function chromiumPath(): string {
  return find('CHROMIUM', [
    'chromium',
    'chromium-browser',
    'google-chrome',
    'google-chrome-stable',
  ]);
}

export function firefoxPath(): string {
  return find('FIREFOX', ['firefox', 'firefox-esr']);
}

function find(setting: string, names: string[]): string {
  const found =
    process.env[setting] || names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) throw new Error(`None of ${names.join(', ')} is on the path; set ${setting}`);
  return found;
}
