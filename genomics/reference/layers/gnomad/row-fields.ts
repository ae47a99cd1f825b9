import { always, type Cells, computed, fromAllele, hidden } from '../../../rows/field.js';
import { lookupStatus } from '../../../rows/fields/lookup-status.js';

const gnomad = fromAllele((small) => small.gnomad);

export const GNOMAD_FIELDS = {
  gnomad_status: lookupStatus('gnomAD', (small) => small.gnomadStatus),
  gnomad: {
    isKnown: (row: Cells): boolean => row.gnomad_status === 'found',
    members: {
      af: gnomad.decimal('gnomAD frequency', ({ af }) => af, { csq: 'gnomAD_AF', exported: true }),
      ac: gnomad.integer('gnomAD allele count', ({ ac }) => ac),
      an: gnomad.integer('gnomAD allele number', ({ an }) => an),
      highest_af: gnomad.decimal('gnomAD highest frequency', ({ highestGroup }) => highestGroup?.af, {
        description: 'The frequency in the ancestry group that has the highest.',
        csq: 'gnomAD_grpmax_AF',
        exported: true,
      }),
      ...hidden({
        highest_group: gnomad.text('gnomAD highest group', ({ highestGroup }) => highestGroup?.name, {
          csq: 'gnomAD_grpmax',
          stored: false,
        }),
      }),
      homozygotes: gnomad.integer('gnomAD homozygotes', ({ homozygotes }) => homozygotes, {
        csq: 'gnomAD_nhomalt',
        exported: true,
      }),
      filters: always(
        gnomad.joined(';', 'gnomAD filters', ({ filters }) => (filters.length > 0 ? filters : null), {
          description: 'The quality filters that the allele failed.',
          read: (row) => (row.gnomad_filters as string | null)?.split(';') ?? [],
          csq: 'gnomAD_FILTER',
          printed: (joined) => String(joined).replaceAll(';', '&'),
          exported: true,
        }),
      ),
    },
  },
  reference_is_rare: computed(
    (z) => z.boolean(),
    'Reference allele is the rare one',
    ({ gnomad_af }) => (gnomad_af === null ? null : (gnomad_af as number) > 0.5),
    {
      description:
        'Whether most chromosomes in gnomAD have the alternate allele, so that the reference has the rarer one.',
    },
  ),
};
