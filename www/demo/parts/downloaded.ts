export const NOT_DOWNLOADED =
  'Part of the page could not be downloaded. Check your connection, and try again.';

/** Waits for a part of the site. Why it failed is for whoever runs the site, so the console gets it. */
export function downloaded<T>(part: Promise<T>): Promise<T> {
  return part.catch((cause) => {
    console.error(cause);
    throw new Error(NOT_DOWNLOADED, { cause });
  });
}

/** One of the site's files. */
export function fetched(url: string): Promise<Blob> {
  const read = (response: Response) => {
    if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
    return response.blob();
  };
  return downloaded(fetch(url).then(read));
}
