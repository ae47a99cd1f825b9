import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

export type TextEncoding = 'utf-8' | 'utf-16' | 'windows-1252';

/** UTF-16 begins with its byte-order mark, or with two ASCII characters of which each has a zero byte. */
const UTF_16 = /^(\xff\xfe|\xfe\xff|([^\0]\0){2}|(\0[^\0]){2})/;

/** One of the three encodings in which laboratories' programs save text. */
export function encodingOf(bytes: Buffer): TextEncoding {
  const start = bytes.toString('latin1', 0, 4);
  if (UTF_16.test(start)) return 'utf-16';
  return start.startsWith('\xef\xbb\xbf') || isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** A file, a line or a cell as text, without its byte-order mark. */
export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes));
}

/** For a file that arrives in pieces, which may be cut inside a character. */
export function textDecoder(encoding: TextEncoding): (piece: Buffer) => string {
  const decoder = iconv.getDecoder(encoding);
  return (piece) => decoder.write(piece);
}
