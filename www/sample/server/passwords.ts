import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

// One of the settings of OWASP's Password Storage Cheat Sheet.
const COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 2 ** 26 };
const SALT_BYTES = 16;
const KEY_BYTES = 32;

/** The salt, followed by the password's scrypt key. */
export function hashPassword(password: string, salt: Uint8Array = randomBytes(SALT_BYTES)) {
  return new Promise<Uint8Array>((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, COST, (error, key) =>
      error ? reject(error) : resolve(Buffer.concat([salt, key])),
    ),
  );
}

/** Without a hash, as for an unknown name, it takes as long to say no. */
export async function isPassword(
  password: string,
  hash: Uint8Array = randomBytes(SALT_BYTES + KEY_BYTES),
): Promise<boolean> {
  return timingSafeEqual(await hashPassword(password, hash.subarray(0, SALT_BYTES)), hash);
}
