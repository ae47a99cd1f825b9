import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkedPeople, peopleOfPed } from '../../cases/people.js';
import { detailsOfPhenopacket } from '../../cases/phenopacket.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const ROWS = [
  ['F1', 'kid', 'dad', 'mum', '1', '2'],
  ['F1', 'dad', '0', '0', '1', '1'],
  ['F1', 'mum', '0', '0', '2', '1'],
];
const CLEAN = ROWS.map((row) => row.join('\t')).join('\n');
const family = (people) =>
  people.map(({ id, proband, sex, affected, father, mother }) => [
    id,
    proband,
    sex,
    affected,
    father,
    mother,
  ]);

describe('PED files', () => {
  test('give the people, with the affected child as the proband', () => {
    expect(family(peopleOfPed(CLEAN))).toEqual([
      ['kid', true, 'male', true, 'dad', 'mum'],
      ['dad', false, 'male', false, null, null],
      ['mum', false, 'female', false, null, null],
    ]);
  });

  test('are read alike however they were saved', () => {
    const saving = fc.record({
      separator: fc.constantFrom('\t', ' ', '   ', ',', ';', ', '),
      newline: fc.constantFrom('\n', '\r\n', '\r'),
      sexes: fc.constantFrom(['1', '2'], ['M', 'F'], ['male', 'FEMALE'], ['1.0', '2.0']),
      statuses: fc.constantFrom(['1', '2'], ['unaffected', 'Affected']),
      nobody: fc.constantFrom('0', '.', 'NA', '-9'),
      quoted: fc.boolean(),
      above: fc.subarray(['title', 'comment', 'blank', 'header']),
      start: fc.constantFrom('', '\uFEFF'),
    });
    const check = ({ separator, newline, sexes, statuses, nobody, quoted, above, start }) => {
      const line = (cells) =>
        cells.map((cell) => (quoted && separator !== ', ' ? `"${cell}"` : cell)).join(separator);
      const heads = {
        title: 'Pedigree of the family seen in clinic last week',
        comment: '# exported',
        blank: separator.repeat(5),
        header: line(['Family', 'Individual', 'Father', 'Mother', 'Sex', 'Phenotype']),
      };
      const body = ROWS.map(([id, name, father, mother, sex, status]) =>
        line([
          id,
          name,
          ...[father, mother].map((one) => (one === '0' ? nobody : one)),
          sexes[sex - 1],
          statuses[status - 1],
        ]),
      );
      const text = start + [...above.map((name) => heads[name]), ...body, ''].join(newline);
      expect(peopleOfPed(text)).toEqual(peopleOfPed(CLEAN));
    };
    fc.assert(fc.property(saving, check), { seed: 5, numRuns: 300 });
  });

  test.each([
    ['F kid 0 0 boy 2', /line 1 has the sex "boy"/],
    ['F kid 0 0 1 2\nF sis 0 0 2 carrier', /line 2 has the phenotype "carrier"/],
    ['F kid 0 0 1\nF dad 0 0 1 1', /line 1 needs six columns/],
    ['F kid 0 0 1 2\nG other 0 0 1 2', /2 families/],
    ['# nothing\n', /lists nobody/],
  ])('%j is refused with its cause', (text, cause) => {
    expect(() => peopleOfPed(text)).toThrow(cause);
  });

  test('keep what was known of the people who stay', () => {
    const [kid] = peopleOfPed(CLEAN, null, [
      { id: 'kid', patient_id: 'P1', phenotype_terms: ['HP:0001250'] },
    ]);
    expect(kid).toMatchObject({ patient_id: 'P1', phenotype_terms: ['HP:0001250'], father: 'dad' });
  });
});

describe('people listed by hand', () => {
  test('the first is the proband unless another is marked', () => {
    const probands = (people) => checkedPeople(people).map(({ proband }) => proband);
    expect(probands([{ id: 'a' }, { id: 'b' }])).toEqual([true, false]);
    expect(probands([{ id: 'a' }, { id: 'b', proband: true }])).toEqual([false, true]);
  });

  test.each([
    [[{ id: 'a', mother: 'b' }], /"b", a parent of "a", is not one/],
    [
      [
        { id: 'a', mother: 'b' },
        { id: 'b', sex: 'male' },
      ],
      /is a mother but is not female/,
    ],
    [[{ id: 'a', mother: 'b', father: 'b' }, { id: 'b' }], /is a mother but is not female/],
    [
      [
        { id: 'a', father: 'b' },
        { id: 'b', father: 'a' },
      ],
      /own ancestor/,
    ],
    [[{ id: 'a' }, { id: 'a' }], /names two people/],
    [
      [
        { id: 'a', patient_id: '7' },
        { id: 'b', patient_id: '7' },
      ],
      /"7" names two people/,
    ],
    [
      [
        { id: 'a', proband: true },
        { id: 'b', proband: true },
      ],
      /2 people are marked/,
    ],
    [[{ id: 'a', phenotype_terms: ['HP:1'], excluded_terms: ['HP:1'] }], /both observed and excluded/],
  ])('%j cannot be', (people, cause) => {
    expect(() => checkedPeople(people)).toThrow(cause);
  });
});

describe('phenopackets', () => {
  test("are read in either of Protobuf's spellings", () => {
    const features = [{ type: { id: 'HP:0001250' } }, { type: { id: 'HP:0001263' }, excluded: true }];
    const camel = { id: 'p', subject: { id: 'my_kid', sex: 'FEMALE' }, phenotypicFeatures: features };
    const snake = { id: 'p', subject: { id: 'my_kid', sex: 1 }, phenotypic_features: features };
    expect(detailsOfPhenopacket(snake)).toEqual(detailsOfPhenopacket(camel));
    expect(detailsOfPhenopacket(camel).people).toMatchObject([
      {
        id: 'my_kid',
        sex: 'female',
        proband: true,
        phenotype_terms: ['HP:0001250'],
        excluded_terms: ['HP:0001263'],
      },
    ]);
  });

  test.each([
    [{}, /no subject and no id/],
    [{ id: 'c', members: [] }, /Cohort/],
    [{ id: 'p', phenotypicFeatures: [{ type: {} }] }, /phenotypicFeatures.0.type.id/],
  ])('%j is refused with its cause', (packet, cause) => {
    expect(() => detailsOfPhenopacket(packet)).toThrow(cause);
  });
});

describeWithData('published phenopackets', () => {
  const read = (name) => JSON.parse(readFileSync(sharedData('cases/phenopackets', name), 'utf8'));

  test('each keeps every observed and excluded term of its patient', () => {
    const names = readdirSync(sharedData('cases/phenopackets')).filter((name) => name.startsWith('PMID'));
    expect(names).toHaveLength(12);
    for (const packet of names.map(read)) {
      const [person] = detailsOfPhenopacket(packet).people;
      const terms = new Set(packet.phenotypicFeatures.map(({ type }) => type.id));
      expect(new Set([...person.phenotype_terms, ...person.excluded_terms])).toEqual(terms);
      expect(person.excluded_terms.length > 0).toBe(
        packet.phenotypicFeatures.some(({ excluded }) => excluded),
      );
    }
  });

  test("a family gives its pedigree and its people's sample names", () => {
    const packet = read('family-with-sample-names.v2.json');
    const { people } = detailsOfPhenopacket(packet);
    expect(people.filter(({ proband }) => proband).map(({ id }) => id)).toEqual([packet.proband.subject.id]);
    expect(people.filter(({ father, mother }) => father && mother)).toHaveLength(3);
    expect(Object.fromEntries(people.map(({ id, sample_names }) => [id, sample_names[0]]))).toEqual(
      packet.files[0].individualToFileIdentifiers,
    );
  });
});
