import type { SkipReason } from '../../annotation/allele-annotation.js';
import type { Reason } from '../../pipeline/counts.js';
import { always, fromRow } from '../field.js';

const DETAILS: Partial<Record<SkipReason | Reason, string>> = {
  not_requested: 'The job did not ask for this kind of variant to be annotated.',
  unknown_contig: 'The reference bundle has no contig of this name.',
  hg19_mitochondrion: "The record is on hg19's chrM, whose positions are not those of the rCRS.",
  outside_contig: 'The position lies outside the contig.',
  ref_mismatch: 'REF differs from the reference genome here. Check the assembly and the strand.',
  invalid_ref: 'REF is empty, or has letters that are not bases.',
  invalid_allele: 'REF or ALT is empty, or has letters that are not bases.',
  too_many_alleles: 'The record has too many alternate alleles.',
  same_as_reference: 'ALT is the same as REF.',
  spanning_deletion: 'The allele * stands for a deletion that has a record of its own.',
  symbolic_allele: 'A symbolic allele or a breakend is annotated only by sv_annotation.',
};

const skipped = fromRow((facts) => facts.notAnnotated);

export const NOT_ANNOTATED_FIELDS = {
  not_annotated: {
    members: {
      code: always(
        skipped.text('Not annotated', ({ code }) => code, { column: 'not_annotated', exported: true }),
      ),
      // It is stored only where the code alone does not tell the reason.
      detail: always(
        skipped.text('Why it is not annotated', ({ detail }) => detail, {
          read(row) {
            const [code, detail] = [
              row.not_annotated as Reason | null,
              row.not_annotated_detail as string | null,
            ];
            return code && (detail ?? DETAILS[code] ?? `Left unannotated: ${code.replaceAll('_', ' ')}.`);
          },
        }),
      ),
    },
  },
};
