/** The text of whatever was thrown. Some storage errors have only a name. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
