import { readdirSync, readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { beforeAll, expect, it } from 'vitest';
import { Random } from '../../common/random.js';
import { readPanelApp } from '../../genomics/formats/panelapp.js';
import { dateReader } from '../../genomics/formats/table/dates.js';
import { readVerdictTable } from '../../genomics/formats/table/verdicts.js';
import { GENOME } from '../classification/toy.js';
import { toyBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

let bundle;
beforeAll(async () => (bundle = await toyBundle(GENOME)));

async function read(text, encoding) {
  const { rows, refused } = await readVerdictTable(Readable.from([Buffer.from(text, encoding)]), bundle);
  return {
    rows: rows.map(({ allele, classification, condition, date, comment }) => [
      `${allele.pos}${allele.ref}>${allele.alt}`,
      classification,
      condition,
      date,
      comment,
    ]),
    refused: refused.map(({ line, reason }) => `${line}: ${reason}`),
  };
}

const CLEAN = [
  ['257T>C', 'Likely Pathogenic', 'Café disease', '2019-03-31', 'Seen, twice'],
  ['34A>T', 'Uncertain Significance (VUS)', null, '2020-04-02', null],
];

it.each([
  [
    'clean',
    'hgvs,class,condition,date,comment\nTOY:c.127T>C,Likely Pathogenic,Café disease,2019-03-31,"Seen, twice"\nTOY:c.4A>T,VUS,,2020-04-02,\n',
  ],
  [
    'from a German spreadsheet',
    'Our variants;;;;;\r\n;;;;;\r\nGene;cDNA;ACMG Class;Disease;Date;Notes\r\nTOY;c.127T>C;Class 4;Café disease;31.03.2019;Seen, twice\r\n;;;;;\r\nTOY;c.4A>T;3;;02.04.2020;\r\n',
    'latin1',
  ],
  [
    'as UTF-16',
    '\uFEFFCHR\tPOS\tREF\tALT\tCLASSIFICATION\tCONDITION\tDATE\tCOMMENT\nP\t257\tT\tC\t4 - likely_pathogenic\tCafé disease\t3/31/19\tSeen, twice\nP\t34\tA\tT\tuncertain significance\tNA\t4/2/20\t\n',
    'utf16le',
  ],
  [
    'with other dates',
    'variant,verdict,condition,date,comment\nTOY:c.127T>C,LP,Café disease,31-Mar-2019,"Seen, twice"\nP-34-A-T,VOUS,,43923,\n',
  ],
])('a table of verdicts is read %s', async (_, text, encoding) => {
  expect(await read(text, encoding)).toEqual({ rows: CLEAN, refused: [] });
});

it('each row that is not understood is refused with its reason', async () => {
  const cells = [
    'c.127T>C,P/LP,',
    'c.127T>C,2 Pathogenic,',
    'c.127A>C,P,',
    'c.127T>C,P,03/04/2019',
    'c.127T>C,P,31/02/2019',
    'c.127T>C,,',
  ];
  const { rows, refused } = await read(
    `gene,change,class,date\n${cells.map((row) => `TOY,${row}\n`).join('')}`,
  );
  expect(rows).toEqual([]);
  expect(refused).toEqual(
    [
      /^2: .*not one class/,
      /^3: .*not one class/,
      /^4: .*T/,
      /^5: .*ambiguous/,
      /^6: .*not a date/,
      /^7: .*no class/,
    ].map((reason) => expect.stringMatching(reason)),
  );
  expect((await read('hgvs,tier\nTOY:c.127T>C,1\n')).rows[0][1]).toBe('Tier I');
  await expect(read('hgvs,colour\nTOY:c.127T>C,red\n')).rejects.toThrow('no column of classes');
});

it('a date is the same in each spelling', () => {
  const random = new Random(9);
  for (let round = 0; round < 200; round++) {
    const iso = new Date(Date.UTC(1995, 0, random.between(1, 11_000))).toISOString().slice(0, 10);
    const [year, month, day] = iso.split('-');
    const spelled = [
      dateReader([])(`${iso}T10:00:00Z`),
      dateReader([])(`${day}.${month}.${year}`),
      dateReader(['13/01/2001'])(`${Number(day)}/${Number(month)}/${year}`),
      dateReader(['01/13/2001'])(`${month}/${day}/${year}`),
      dateReader([])(new Date(iso).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' })),
    ];
    expect(spelled).toEqual(Array(5).fill(iso));
  }
});

describeWithData("PanelApp's own files", () => {
  const panel = (start) => {
    const name = readdirSync(sharedData('knowledge/panels')).find((file) => file.startsWith(start));
    return readPanelApp(readFileSync(sharedData(`knowledge/panels/${name}`)));
  };

  it('are read with their versions', async () => {
    expect(await panel('panelapp_522')).toMatchObject({
      version: 'PanelApp 522, version 2.5',
      genes: { length: 8 },
    });
    expect(await panel('panelapp_256')).toMatchObject({
      version: 'PanelApp, version 1.1',
      genes: { length: 178 },
    });
  });
});
