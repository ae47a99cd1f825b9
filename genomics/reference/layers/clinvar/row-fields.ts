import { always, fromAllele } from '../../../rows/field.js';
import { lookupStatus } from '../../../rows/fields/lookup-status.js';

export const CLINVAR_BY_GRAVITY = [
  'benign',
  'benign_or_likely',
  'likely_benign',
  'other',
  'uncertain',
  'conflicting',
  'likely_pathogenic',
  'pathogenic_or_likely',
  'pathogenic',
] as const;

const clinvar = fromAllele((small) => small.clinvar);

export const CLINVAR_FIELDS = {
  clinvar_status: lookupStatus('ClinVar', (small) => small.clinvarStatus),
  clinvar: {
    members: {
      significance: clinvar.text('ClinVar significance', ({ significance }) => significance, {
        csq: 'CLIN_SIG',
        exported: true,
      }),
      classification: always(
        clinvar.choice(CLINVAR_BY_GRAVITY, 'ClinVar class', ({ classification }) => classification, {
          column: 'clinvar_class',
          sort: 'clinvar',
          order: CLINVAR_BY_GRAVITY,
        }),
      ),
      stars: always(
        clinvar.integer('ClinVar stars', ({ stars }) => stars, {
          csq: 'ClinVar_stars',
          exported: true,
          filters: [
            {
              name: 'min_clinvar_stars',
              range: [0, 4],
              needs: { options: ['snv_annotation'], layers: ['clinvar'] },
            },
          ],
        }),
      ),
      variation_id: clinvar.integer('ClinVar variation id', ({ variationId }) => variationId, {
        csq: 'ClinVar_id',
        exported: true,
      }),
    },
  },
};
