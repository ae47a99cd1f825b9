import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { carriedColumns, carrierHeaderLines } from '../../genomics/formats/table/carrier.js';
import { converted } from './read-back.js';

const CLEAN = 'chrom,pos,ref,alt,note\n17,43045615,G,A,café €5\n17,43045620,G,T,\n';
const LIMITS = { VARLOOM_MAX_TABLE_COLUMNS: 100, VARLOOM_MAX_TABLE_ROW_BYTES: 100_000 };

describe('a table as people save it', () => {
  const semicolons = CLEAN.replaceAll(',', ';');

  it.each(
    Object.entries({
      clean: CLEAN,
      semicolons,
      tabs: CLEAN.replaceAll(',', '\t'),
      'a byte-order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'UTF-16': iconv.encode(CLEAN, 'utf-16'),
      'UTF-16, big-endian and unmarked': iconv.encode(CLEAN, 'utf-16be'),
      'Windows-1252': iconv.encode(CLEAN, 'windows-1252'),
      'other headers': CLEAN.replace('chrom,pos,ref,alt', '#CHR , Start Position,Reference_Allele,"ALT"'),
      'a title and comments': `Variants, by gene\n# made today\n,,,,\n${CLEAN}`,
      'a title that names a column': `HGVS,,,,\n${CLEAN}`,
      'a code fence': `\`\`\`csv\n${CLEAN}\`\`\`\n`,
      'a separator line': `sep=;\n${semicolons}`,
      'empty rows': `\n${CLEAN.replaceAll('\n', '\n,,,,\n\n')}`,
      'empty columns': CLEAN.replace(/^.+$/gm, ',$&,,'),
      'a repeated header': CLEAN.replace('€5\n', '€5\nchrom,pos,ref,alt,note\n'),
      'no last line break': CLEAN.trim(),
      'thousands with commas': CLEAN.replace(/43045(\d+)/g, '"43,045,$1"'),
      'thousands with dots': semicolons.replace(/43045(\d+)/g, '43.045.$1'),
      'thousands with spaces': CLEAN.replace(/43045(\d+)/g, '43\u202f045\u00a0$1'),
      'whole numbers as decimals': CLEAN.replace(/17,(\d+)/g, '17.0,$1.0'),
      'lower-case bases and padding': CLEAN.replace(',G,A,', ', g , "a",'),
    }),
  )('reads %s', async (_, text) => {
    expect(await converted(text, { requireVariants: true })).toMatchObject({
      sites: ['17 43045615 G A', '17 43045620 G T'],
      extras: [{ note: 'café €5' }, { note: null }],
    });
  });

  it('carries any text in a cell, however the bytes are cut', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'aé😀 ;=|%"\\\n.<') }).map((text) => text.trim());
    const property = fc.asyncProperty(
      fc.array(cell, { minLength: 1, maxLength: 4 }),
      fc.nat(80),
      async (notes, cut) => {
        const rows = notes.map((note) => ['1', '5', 'A', 'C', note]);
        const bytes = Buffer.from(stringify([['chrom', 'pos', 'ref', 'alt', 'a "b"|c'], ...rows]));
        const { extras } = await converted(Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]));
        expect(extras).toEqual(notes.map((note) => ({ 'a "b"|c': note || null })));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('ends any damaged table in rows or a problem', async () => {
    const pieces = fc.constantFrom('chrom,pos,ref,alt\n', '1,5,A,C', ...',;\t"\n\r# -x');
    const property = fc.asyncProperty(fc.array(pieces, { maxLength: 12 }), async (parts) => {
      const result = await converted(parts.join('')).catch((error) => error);
      if (result instanceof Error) expect(result.name).toBe('Problem');
      else expect(result.sites).toHaveLength(result.rows);
    });
    await fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('gives nameless and repeated columns names of their own', async () => {
    expect((await converted('a,,a,__proto__\n1,2,3,4\n')).extras.map(Object.keys)).toEqual([
      ['a', 'column_2', 'a_3', '__proto__'],
    ]);
  });

  it('loses no row of a list without a header', async () => {
    const { sites, warnings } = await converted('1-5-A-C\n1-6-G-T\n');
    expect([sites, warnings[0].code]).toEqual([['1 5 A C', '1 6 G T'], 'no_header_row']);
  });

  it('pads a short row and says so', async () => {
    const { rows, warnings } = await converted(`${CLEAN}1,5,A,C\n`);
    expect([rows, warnings]).toMatchObject([3, [{ code: 'short_rows', line: 4 }]]);
  });
});

describe('a broken table', () => {
  it.each([
    ['a cell too many', `${CLEAN}\r\n\n17,43,045,615,G,A,x\n`, 'invalid_file', 6],
    ['an unclosed quote', `${CLEAN}\n1,5,A,C,"x\n1,6,A,C,y\n`, 'invalid_file', 5],
    ['rows between stray quotes', `${CLEAN}1,5,A,C,"x\n1,6,A,C,5"\n`, 'invalid_file', 4],
    ['a cut last row', `# note\n${CLEAN}1,5,A,C,"x\ny"\n17,4304`, 'truncated_file', 7],
    ['too many columns', `${'a,'.repeat(200)}\n`, 'too_large', 1],
    ['nothing', '\n,,\n', 'invalid_file', undefined],
    ['a PDF', '%PDF-1.4\n', 'unsupported_format', undefined],
  ])('is refused for %s', async (_, text, code, line) => {
    const { data } = await converted(text, { limits: LIMITS }).catch((error) => error);
    expect([data.code, data.line]).toEqual([code, line]);
  });

  it('is refused for an endless row, and its stream closed', async () => {
    const stream = Readable.from(
      (function* () {
        yield Buffer.from(CLEAN);
        for (;;) yield Buffer.alloc(65_536, ',');
      })(),
    );
    await expect(converted(stream, { limits: LIMITS })).rejects.toThrow(
      /line 4 .*VARLOOM_MAX_TABLE_ROW_BYTES/,
    );
    expect(stream.destroyed).toBe(true);
  });

  it('is refused when a newer version converted it', () => {
    const lines = carrierHeaderLines(['a']).map((line) => line.replace('Version="1"', 'Version="2"'));
    expect(() => carriedColumns(lines)).toThrow(/newer/);
  });
});
