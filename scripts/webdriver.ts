// Prints the capabilities with which wasm-pack's test runner starts the browsers.
import { CHROMIUM_FLAGS, chromiumPath, firefoxPath } from './browsers.ts';

console.log(
  JSON.stringify({
    'goog:chromeOptions': { binary: chromiumPath(), args: CHROMIUM_FLAGS },
    'moz:firefoxOptions': { binary: firefoxPath() },
  }),
);
