const KEEP_MS = 60_000;

/** Offers `contents` to the visitor as a file. */
export function download(name: string, contents: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
