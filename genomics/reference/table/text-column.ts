import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** The texts must not hold a newline. Where all are empty, so are the bytes. */
export function packTexts(texts: readonly string[]): Buffer {
  return texts.every((text) => text === '') ? Buffer.alloc(0) : deflateRawSync(texts.join('\n'));
}

export function unpackTexts(bytes: Buffer): string[] {
  return bytes.length === 0 ? [] : inflateRawSync(bytes).toString().split('\n');
}
