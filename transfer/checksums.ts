import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';

/** The bytes in each kind of digest, from the most to the least preferred. */
const DIGEST_BYTES = { sha256: 32, md5: 16, sha1: 20, crc64nvme: 8, crc32c: 4, crc32: 4 };
/** Reflected polynomials, as their high and low 32 bits. */
const CRC_POLYNOMIALS = {
  crc64nvme: [0x9a6c9329, 0xac4bc9b5],
  crc32c: [0, 0x82f63b78],
  crc32: [0, 0xedb88320],
};

export type Algorithm = keyof typeof DIGEST_BYTES;

export interface Checksum {
  algorithm: Algorithm;
  hex: string;
}

export interface Digester {
  update(bytes: Buffer): unknown;
  digest(): Buffer;
}

/** The best checksum of the whole file among the headers of a 200 answer. */
export function announcedChecksum(headers: IncomingHttpHeaders, isS3: boolean): Checksum | null {
  const found = new Map<string, Buffer>();
  const inflatedByGoogle =
    headers['x-goog-stored-content-encoding'] === 'gzip' && !headers['content-encoding'];
  if (inflatedByGoogle) return null;

  // S3's entity tag is the MD5, unless the object came in parts or is encrypted with a managed key.
  const tag = /^"?([\da-f]{32})"?$/.exec(headers.etag ?? '')?.[1];
  const managedKey = String(headers['x-amz-server-side-encryption']).startsWith('aws:');
  if (tag && !managedKey && (isS3 || headers.server === 'AmazonS3'))
    found.set('md5', Buffer.from(tag, 'hex'));

  const listed = [headers['x-goog-hash'], headers.digest, headers['repr-digest']].join(',');
  for (const [, name, value] of listed.matchAll(/([\w-]+)=:?([\w+/]+=*)/g)) {
    found.set(name.toLowerCase().replace('-', ''), Buffer.from(value, 'base64'));
  }
  for (const [header, value] of Object.entries(headers)) {
    const name = header === 'content-md5' ? 'md5' : /^x-amz-checksum-(\w+)$/.exec(header)?.[1];
    // A checksum of the parts' checksums ends in their count, and says nothing of the bytes as a whole.
    const composite = String(value).includes('-') || headers['x-amz-checksum-type'] === 'COMPOSITE';
    if (name && !composite) found.set(name, Buffer.from(String(value), 'base64'));
  }

  for (const [algorithm, length] of Object.entries(DIGEST_BYTES)) {
    const digest = found.get(algorithm);
    if (digest?.length === length) return { algorithm: algorithm as Algorithm, hex: digest.toString('hex') };
  }
  return null;
}

export function createDigester(algorithm: Algorithm): Digester {
  if (algorithm === 'sha256' || algorithm === 'md5' || algorithm === 'sha1') return createHash(algorithm);
  return new Crc(CRC_POLYNOMIALS[algorithm], DIGEST_BYTES[algorithm]);
}

/** Objects uploaded in parts often have only a CRC, of kinds that Node lacks. */
class Crc implements Digester {
  private readonly highTable = new Int32Array(256);
  private readonly lowTable = new Int32Array(256);
  private high: number;
  private low = -1;

  constructor(
    [polynomialHigh, polynomialLow]: number[],
    private readonly length: number,
  ) {
    this.high = length === 8 ? -1 : 0;
    for (let byte = 0; byte < 256; byte++) {
      let [high, low] = [0, byte];
      for (let bit = 0; bit < 8; bit++) {
        const mask = -(low & 1);
        low = ((low >>> 1) | (high << 31)) ^ (polynomialLow & mask);
        high = (high >>> 1) ^ (polynomialHigh & mask);
      }
      this.highTable[byte] = high;
      this.lowTable[byte] = low;
    }
  }

  update(bytes: Buffer): void {
    const { highTable, lowTable } = this;
    let { high, low } = this;
    for (let index = 0; index < bytes.length; index++) {
      const entry = (low ^ bytes[index]) & 0xff;
      low = ((low >>> 8) | (high << 24)) ^ lowTable[entry];
      high = (high >>> 8) ^ highTable[entry];
    }
    this.high = high;
    this.low = low;
  }

  digest(): Buffer {
    const bytes = Buffer.alloc(8);
    bytes.writeInt32BE(~this.high, 0);
    bytes.writeInt32BE(~this.low, 4);
    return bytes.subarray(8 - this.length);
  }
}
