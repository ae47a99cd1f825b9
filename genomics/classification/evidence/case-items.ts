import { describeCall } from '../../inheritance/origin.js';
import type { CaseFacts, CasePerson, SecondAllele } from '../case-facts.js';
import type { EvidenceItem } from '../result.js';

const PHASES = { trans: 'in trans', cis: 'in cis', unknown: 'in unknown phase' };

export function describeSecondAllele({
  name,
  classification,
  signed,
  phase,
  phase_basis,
  call,
}: SecondAllele): string {
  const verdict = classification
    ? `${classification}, ${signed ? 'signed' : 'by the rules'}`
    : 'not classified';
  return [`${name} (${verdict}; ${describeCall(call)}), ${PHASES[phase]}.`, phase_basis]
    .filter(Boolean)
    .join(' ');
}

function describePerson({ label, affected, call }: CasePerson): string {
  return `${label}${affected === null ? '' : affected ? ' (affected)' : ' (unaffected)'}: ${describeCall(call)}`;
}

/** The case's calls in words, for criteria to cite. */
export function caseItems({ people, origin, second_alleles, other_diagnoses }: CaseFacts): EvidenceItem[] {
  const summaries = {
    'case:calls': `This variant's calls: ${people.map(describePerson).join('; ')}. ${origin.reason}`,
    'case:alleles': second_alleles.map(describeSecondAllele).join(' '),
    'case:diagnoses': other_diagnoses
      .map(({ name, classification }) => `${name} is signed as ${classification}.`)
      .join(' '),
  };
  return Object.entries(summaries).flatMap(([id, summary]) =>
    summary ? { id, source: 'This case', release: null, summary } : [],
  );
}
