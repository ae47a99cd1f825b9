import { always, type Cells, fromAllele, hidden } from '../../../rows/field.js';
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
};
