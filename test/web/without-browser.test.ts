import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Ontology, storedOntology } from '../../genomics/phenotype/ontology.js';
import { searchTerms } from '../../genomics/phenotype/search.js';
import { layOutPedigree, SYMBOL } from '../../web/family/pedigree-layout.js';
import { inPageWords, labelsWith, problemLines } from '../../web/ui/wording.js';
import { outsideLinks } from '../../web/variant/outside-links.js';

describe('the search for HPO terms', () => {
  const term = (id, name, ...synonyms) => ({
    id: `HP:000000${id}`,
    name,
    synonyms,
    parents: [],
    formerIds: [],
  });
  const ontology = new Ontology(
    storedOntology([
      term(1, 'Hemolytic anemia'),
      term(2, 'Anemia'),
      term(3, 'Pallor', 'Anaemic look'),
      term(4, 'Short stature'),
    ]),
  );
  it.each([
    ['anaem', ['Anemia', 'Hemolytic anemia', 'Pallor']],
    ['STAT sho', ['Short stature']],
    ['hp_0000003', ['Pallor']],
    ['nemia', []],
    [' ', []],
  ])('for "%s"', (text, names) => expect(searchTerms(ontology, text).map(({ name }) => name)).toEqual(names));
});

it('draws any family with parents above their children, and nobody on top of another', () => {
  const parent = fc.option(fc.nat(), { freq: 3 });
  const families = fc.array(fc.tuple(parent, parent), { minLength: 1, maxLength: 12 }).map((parents) =>
    parents.map(([father, mother], at) => ({
      id: `p${at}`,
      father: father === null || at < 1 ? null : `p${(father % Math.ceil(at / 2)) * 2}`,
      mother: mother === null || at < 2 ? null : `p${(mother % Math.floor(at / 2)) * 2 + 1}`,
    })),
  );
  const holds = (people) => {
    const { places, lines } = layOutPedigree(people);
    expect(lines.join()).not.toMatch(/NaN|undefined/);
    for (const { person, x, y } of places) {
      for (const other of places.filter((place) => place.person !== person)) {
        expect(Math.hypot(other.x - x, other.y - y)).toBeGreaterThan(SYMBOL);
        if ([person.father, person.mother].includes(other.person.id)) expect(other.y).toBeLessThan(y);
      }
    }
  };
  fc.assert(fc.property(families, holds), { seed: 12, numRuns: 60 });
});

it("puts the page's labels for the API's fields, and leaves out its routes", () => {
  const labels = labelsWith([{ name: 'max_af', label: 'Frequency ≤' }]);
  expect(inPageWords('The max_af filter needs `snv_annotation` for my_sample.', labels)).toBe(
    'The “Frequency ≤” filter needs “Annotate small variants” for my_sample.',
  );
  const errors = [
    { field: 'people[1].patient_id', message: 'is too long' },
    { field: 'panel', message: 'there is none named "x". GET /api/panels lists them.' },
  ];
  const detail = errors.map(({ field, message }) => `${field}: ${message}`).join('; ');
  expect(problemLines({ detail, errors }, labels)).toEqual([
    'People 2, Patient ID: is too long',
    'Panel: there is none named "x".',
  ]);
});

it("links to other sites in each one's own terms", () => {
  const allele = {
    chrom: 'chr7',
    pos: 1000,
    ref: 'ATC',
    alt: 'A',
    sv: null,
    clinvar: { variation_id: '42' },
  };
  expect(outsideLinks('GRCh38', allele)).toEqual({
    ClinVar: 'https://www.ncbi.nlm.nih.gov/clinvar/variation/42/',
    gnomAD: 'https://gnomad.broadinstitute.org/variant/7-1000-ATC-A?dataset=gnomad_r4',
    UCSC: 'https://genome.ucsc.edu/cgi-bin/hgTracks?db=hg38&position=chr7%3A975-1027&highlight=hg38.chr7%3A1000-1002',
  });
  const deletion = { ...allele, chrom: 'X', alt: '<DEL>', sv: { start: 1001, end: 5000 }, clinvar: null };
  expect(outsideLinks('GRCh37', deletion).gnomAD).toContain('/region/X-1001-5000?dataset=gnomad_sv_r2_1');
  expect(outsideLinks('GRCh37', { ...allele, chrom: 'MT' }).UCSC).toContain('position=chrMT');
  expect(outsideLinks('GRCh38', { ...allele, chrom: 'chrUn_KI270302v1' })).toEqual({});
});
