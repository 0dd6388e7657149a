// Bundlers follow this very form, and copy the files. Each is a function, so that importing the
// package throws nothing where `import.meta.url` is missing. See also scripts/bundle-package.ts.
export const embedWasm = () => new URL('./cursorprint.wasm', import.meta.url);
export const collectWasm = () => new URL('./collect.wasm', import.meta.url);
export const serverWasm = () => new URL('./server.wasm', import.meta.url);
export const shippedModel = () => new URL('./model.cpm', import.meta.url);
