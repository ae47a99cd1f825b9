const REASONS = new Map(
  Object.entries({
    not_requested: 'The job did not ask for this kind of variant to be annotated.',
    unknown_contig: 'The reference bundle has no contig of this name.',
    outside_contig: 'The position lies beyond the end of the contig.',
    ref_mismatch: 'REF differs from the reference genome here. Check the assembly and the strand.',
    invalid_allele: 'REF or ALT is empty, or has letters that are not bases.',
    same_as_reference: 'ALT is the same as REF.',
    spanning_deletion: 'The allele * stands for a deletion that has a record of its own.',
    symbolic_allele: 'A symbolic allele or a breakend is annotated only by sv_annotation.',
  }),
);

/** Words for the code of a row that was left unannotated. */
export function notAnnotatedDetail(code: string): string {
  return REASONS.get(code) ?? `Left unannotated: ${code.replaceAll('_', ' ')}.`;
}
