import type { z } from 'zod';
import type { AnnotatedAllele } from '../../annotation/allele-annotation.js';
import { IMPACTS } from '../../consequence/terms.js';
import { type Effect, formatEffects, geneOf, genesOf, parseEffects } from '../effects.js';
import { always, computed, type Declared, fromAllele, fromRow, hidden, MISSENSE_ROWS } from '../field.js';
import { rowEffects } from '../row-effects.js';

export const SIFT_PREDICTIONS = [
  'tolerated',
  'deleterious',
  'tolerated_low_confidence',
  'deleterious_low_confidence',
] as const;

const effects = fromRow(rowEffects, { repeats: true });
const shown = fromAllele((small) => small.shown);
const allele = fromAllele((small) => small);
const sift = fromAllele((small) => small.sift);

/** The three lists run side by side, with one entry for each term of each effect. */
function effectList(
  label: string,
  item: (effect: Effect, term: string) => string,
  formerItem: string,
): Declared<string[] | null> {
  const items = effects.joined(';', label, ({ all }) => {
    const listed: string[] = [];
    for (const effect of all) for (const term of effect.terms) listed.push(item(effect, term));
    return listed;
  });
  const formerly = `flatten([[${formerItem} FOR term IN string_split(split_part(entry, '|', 3), '&')]
    FOR entry IN string_split(trim(effects, ';'), ';')])`;
  return { ...items, type: 'VARCHAR[]', decode: undefined, formerly, kept: undefined };
}

function onAccession(accession: unknown, name: unknown): string | null {
  return accession && typeof name === 'string' ? `${accession}:${name.slice(name.indexOf(':') + 1)}` : null;
}

function onManeSelect({ shown, consequences }: AnnotatedAllele): object | null {
  if (!shown || shown.transcript.mane === 'select') return null;
  const gene = geneOf(shown.transcript);
  const main = consequences.find(
    ({ transcript }) => transcript.mane === 'select' && geneOf(transcript) === gene,
  );
  if (!main) return null;
  return { transcript: main.transcript.id, consequence: main.terms, hgvsc: main.hgvsc, hgvsp: main.hgvsp };
}

const change = (zod: typeof z) => ({
  consequence: zod.array(zod.string()).readonly(),
  hgvsp: zod.string().nullable(),
});

/** What an allele does to genes. The plain fields are those of the transcript that the row shows. */
export const CONSEQUENCE_FIELDS = {
  ...hidden({
    effects: effects.text('Effects on all transcripts', ({ all }) => formatEffects(all)),
    effect_genes: effectList(
      'Genes, in capitals',
      ({ gene }) => gene?.toUpperCase() ?? '',
      `upper(split_part(entry, '|', 1))`,
    ),
    effect_impacts: effectList('Impacts', ({ impact }) => impact, `split_part(entry, '|', 2)`),
    effect_terms: effectList('Terms', (_effect, term) => term, 'term'),
    partner_transcript: effects.text("The other provider's transcript", ({ model }) => model?.partnerId),
    partner_protein: effects.text("The other provider's protein", ({ model }) => model?.partnerProteinId),
  }),
  gene: effects.text('Gene', ({ gene }) => gene, { exported: true, sort: 'gene' }),
  genes: computed(
    (z) => z.array(z.string()),
    'Genes',
    ({ effects }) => (effects === null ? null : genesOf(parseEffects(effects as string))),
    { description: 'Of every transcript.', exported: true, flat: (genes) => genes.join(';') },
  ),
  transcript: effects.text('Transcript', ({ transcript }) => transcript, { exported: true }),
  consequence: effects.joined('&', 'Consequence', ({ terms }) => terms, { exported: true }),
  impact: effects.choice(IMPACTS, 'Impact', ({ impact }) => impact, {
    exported: true,
    sort: 'impact',
    order: IMPACTS.toReversed(),
  }),
  hgvsc: shown.text('HGVSc', ({ hgvsc }) => hgvsc, { exported: true }),
  hgvsp: shown.text('HGVSp', ({ hgvsp }) => hgvsp, { exported: true }),
  partner_hgvsc: computed(
    (z) => z.string(),
    'Partner HGVSc',
    (row) => onAccession(row.partner_transcript, row.hgvsc),
    {
      description: "The same name on the other provider's accession, where MANE pairs them.",
      exported: true,
    },
  ),
  partner_hgvsp: computed(
    (z) => z.string(),
    'Partner HGVSp',
    (row) => onAccession(row.partner_protein, row.hgvsp),
    {
      exported: true,
    },
  ),
  amino_acids: shown.text('Amino acids', ({ aminoAcids }) => aminoAcids, { exported: true }),
  on_mane_select: allele.json(
    (z) => z.object({ transcript: z.string(), hgvsc: z.string().nullable(), ...change(z) }),
    'On MANE Select',
    onManeSelect,
    {
      description: "The allele on its gene's MANE Select transcript, where the row shows another isoform.",
      exported: true,
      flat: (main) =>
        [main.hgvsc ?? main.transcript, main.hgvsp, main.consequence.join('&')].filter(Boolean).join(' '),
    },
  ),
  joint_effects: fromRow((facts) => facts.jointEffects).json(
    (z) =>
      z.array(
        z.object({
          sample: z.string(),
          phase: z.enum(['cis', 'unknown']),
          ...change(z),
          amino_acids: z.string().nullable(),
        }),
      ),
    'Joint effects',
    (joint) => joint,
    {
      description: "What the allele does together with a sample's other alleles in the same codon.",
      exported: true,
      flat: (joint) =>
        joint
          .map(({ sample, phase, consequence }) => `${sample}: ${consequence.join('&')} (phase ${phase})`)
          .join('; '),
    },
  ),
  sift: {
    members: {
      prediction: always(
        sift.choice(SIFT_PREDICTIONS, 'SIFT prediction', ({ prediction }) => prediction, { exported: true }),
      ),
      score: always(
        sift.decimal('SIFT', ({ score }) => score, {
          exported: true,
          filters: [
            {
              name: 'max_sift',
              expectedOf: MISSENSE_ROWS,
              range: [0, 1],
              needs: { options: ['snv_annotation'], layers: ['sift', 'gnomad'] },
            },
          ],
          sort: 'sift',
        }),
      ),
      source: always(sift.choice(['ensembl', 'gnomad'], 'SIFT source', ({ source }) => source)),
    },
  },
  has_sequence: allele.flag('Has sequence', ({ hasSequence }) => hasSequence, {
    description: 'False where the bundle lacks the bases, so that only the gene model speaks.',
  }),
  tracks: allele.json(
    (z) => z.record(z.string(), z.string().nullable()),
    'Tracks',
    ({ tracks }) => tracks,
    {
      description: "What the lab's own tracks say of the allele.",
      read({ tracks }, { track_columns }) {
        const values: (string | null)[] | null = JSON.parse(tracks as string);
        return values && Object.fromEntries(track_columns.map((name, index) => [name, values[index]]));
      },
    },
  ),
};
