import { readdirSync } from 'node:fs';
import { sep } from 'node:path';

/** The text of an `index.json`: a folder's CSV files as relative paths, `user2` before `user10`. */
export function indexRecordings(folder: string): string {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.csv'))
    .map((file) => file.replaceAll(sep, '/'))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  return JSON.stringify(paths);
}
