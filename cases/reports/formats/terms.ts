import type { StructuralVariant } from '../../../genomics/structural/annotation.js';

export interface Term {
  id: string;
  label: string;
}

const STRUCTURAL_TERMS: Record<string, Term> = {
  loss: { id: 'SO:0001743', label: 'copy_number_loss' },
  gain: { id: 'SO:0001742', label: 'copy_number_gain' },
  INS: { id: 'SO:0000667', label: 'insertion' },
  INV: { id: 'SO:1000036', label: 'inversion' },
  BND: { id: 'SO:0001021', label: 'chromosome_breakpoint' },
};

/** The Sequence Ontology's name for the kind of event. */
export function structuralTerm({ dosage_change, type }: StructuralVariant): Term {
  return STRUCTURAL_TERMS[dosage_change ?? type] ?? { id: 'SO:0001537', label: 'structural_variant' };
}
