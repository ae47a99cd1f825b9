export const INHERITANCE_MODES = [
  'autosomal dominant',
  'autosomal recessive',
  'X-linked',
  'Y-linked',
  'mitochondrial',
] as const;
export type Inheritance = (typeof INHERITANCE_MODES)[number];

/** HPO's terms for the Mendelian modes. */
export const MODE_OF_TERM = new Map<string, Inheritance>([
  ['HP:0000006', 'autosomal dominant'],
  ['HP:0000007', 'autosomal recessive'],
  ['HP:0001417', 'X-linked'],
  ['HP:0001419', 'X-linked'],
  ['HP:0001423', 'X-linked'],
  ['HP:0001450', 'Y-linked'],
  ['HP:0001427', 'mitochondrial'],
]);

/** As ClinGen abbreviates them, in lower case. One copy is enough to cause a semidominant (`sd`) disease. */
export const MODE_OF_ABBREVIATION = new Map<string, Inheritance>([
  ['ad', 'autosomal dominant'],
  ['sd', 'autosomal dominant'],
  ['ar', 'autosomal recessive'],
  ['xl', 'X-linked'],
  ['mt', 'mitochondrial'],
]);
