// The options that the page and the server share.
import { flag, oneOf, options, refuse, share } from './arguments.ts';
import type { EnrolOptions } from './types.ts';

export const POLICY = { against: /* @__PURE__ */ oneOf('anyone', 'remote'), falseAccept: share };

/** `replace` and `force`, in the order that wasm takes them. */
export function enrolFlags(given: EnrolOptions | undefined): [boolean, boolean] {
  const { replace = false, force = false } = options(given, { replace: flag, force: flag });
  if (replace && force) refuse('only one of replace and force', 'given');
  return [replace, force];
}
