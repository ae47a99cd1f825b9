const KEEP_BLOB_MS = 60_000;

/** A plain link cannot carry the key, so the page fetches a file and hands it to the browser. */
export async function saveFile(response: Response, name: string): Promise<void> {
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}
