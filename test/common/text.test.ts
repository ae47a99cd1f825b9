import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText, textDecoder } from '../../common/text.js';

const TEXT = 'Sample\tŠárka – “€”\n';

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', false],
  ['utf-16le', true],
  ['utf-16be', false],
  ['utf-16be', true],
  ['windows-1252', false],
])('%s, with a byte-order mark: %s', (encoding, addBOM) => {
  expect(decodeText(iconv.encode(TEXT, encoding, { addBOM }))).toBe(TEXT);
});

test('pieces may be cut inside a character', () => {
  const bytes = iconv.encode(TEXT, 'utf-16');
  const decode = textDecoder('utf-16');
  expect([bytes.subarray(0, 21), bytes.subarray(21)].map(decode).join('')).toBe(TEXT);
});
