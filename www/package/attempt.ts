/** The action's result, or `undefined` if it throws, as web storage does when blocked or full. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
