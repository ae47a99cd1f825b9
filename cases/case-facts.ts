import type { CaseFacts, CasePerson, SecondAllele } from '../genomics/classification/case-facts.js';
import { ACMG_CLASSES, type AcmgClass } from '../genomics/classification/codes.js';
import { describeVariant } from '../genomics/classification/wording.js';
import { carriageOf, originOf } from '../genomics/inheritance/origin.js';
import type { Family } from '../genomics/inheritance/patterns.js';
import { isUnderDeletion, phaseOf } from '../genomics/inheritance/phase.js';
import { ruleClassOf } from '../genomics/prioritisation/rule-class.js';
import type { Bundle } from '../genomics/reference/bundle.js';
import type { Person } from '../storage/cases/case.js';
import { isStructural, type Verdict } from '../storage/reviews/verdict.js';
import {
  alleleKey,
  alleleOf,
  type ContigAllele,
  eventKey,
  eventOf,
  readSameAlleles,
} from '../storage/variant-tables/alleles.js';
import { readVariantGroups } from '../storage/variant-tables/shortlist.js';
import type { Statement } from '../storage/variant-tables/statement.js';
import { type Case, currentJobs, probandOf } from './case.js';
import { type CaseRow, columnsOf, queryCase, readCaseRows, type ReadRow } from './case-table.js';
import { checkedFamily, familyAround } from './family.js';
import type { Lab } from './lab.js';
import { standing, variantKey, verdictsOf } from './reviews/verdicts.js';

const MOST_SECOND_ALLELES = 20;
/** What ClinVar calls pathogenic passes the filter at any frequency. */
const SECOND_ALLELE_MAX_AF = 0.01;

export interface VariantOfCase {
  allele: ContigAllele;
  /** Null between genes. */
  gene: string | null;
}

/** Names people by how they are related to the proband, so that no id of the laboratory's goes further. */
function labelsOf(people: readonly Person[], proband: Person): Map<string, string> {
  const counts = new Map<string, number>();
  const labelOf = ({ id, mother, father }: Person): string => {
    if (id === proband.id) return 'proband';
    if (id === proband.mother) return 'mother';
    if (id === proband.father) return 'father';
    const isSibling =
      mother !== null && father !== null && mother === proband.mother && father === proband.father;
    const kind = isSibling ? 'sibling' : [mother, father].includes(proband.id) ? 'child' : 'relative';
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    return `${kind} ${counts.get(kind)}`;
  };
  return new Map([proband, ...people.filter((one) => one !== proband)].map((one) => [one.id, labelOf(one)]));
}

async function readCalls(
  statement: Statement,
  { ofCase, bundle }: { ofCase: Case; bundle: Bundle },
  patient: string,
  { allele, gene }: VariantOfCase,
): Promise<{ own: CaseRow[]; others: ReadRow[] }> {
  const ownIds = (await readSameAlleles(statement, allele, bundle)).map(({ row_id }) => row_id);
  const filter = { genes: gene === null ? [] : [gene], sample: patient, max_af: SECOND_ALLELE_MAX_AF };
  const groups = gene === null ? [] : await readVariantGroups(statement, filter, MOST_SECOND_ALLELES);
  const otherIds = groups
    .sort((first, second) => Number(second.reportedPathogenic) - Number(first.reportedPathogenic))
    .flatMap(({ rowIds }) => rowIds.filter((rowId) => !ownIds.includes(rowId)));
  return {
    own: (await readCaseRows(ofCase, statement, ownIds)).map(({ variant }) => variant),
    others: await readCaseRows(ofCase, statement, otherIds.slice(0, MOST_SECOND_ALLELES)),
  };
}

function classOf({ classification }: Verdict): AcmgClass | null {
  return ACMG_CLASSES.find((known) => known === classification) ?? null;
}

function nameOf({ sv, chrom, pos, ref, alt, gene, hgvsc }: CaseRow): string {
  if (sv) return `${sv.type} ${chrom}:${sv.start}-${sv.end}`;
  return [gene, hgvsc?.slice(hgvsc.indexOf(':') + 1) ?? `${chrom}:${pos} ${ref}>${alt}`]
    .filter(Boolean)
    .join(' ');
}

function secondAllele(
  {
    bundle,
    family,
    verdicts,
    terms,
  }: { bundle: Bundle; family: Family; verdicts: Verdict[]; terms: string[] },
  variant: CaseRow,
  { stored, variant: other }: ReadRow,
): SecondAllele {
  const event = eventOf(stored);
  const keys = [alleleKey(alleleOf(stored)!), event && eventKey(event)];
  const verdict = verdicts.find((one) => keys.includes(variantKey(one)) && classOf(one));
  const { phase, basis } = phaseOf(bundle.assembly, family, variant, other);
  return {
    name: nameOf(other),
    classification: verdict ? classOf(verdict) : ruleClassOf(bundle, other, terms).classification,
    signed: verdict !== undefined,
    phase,
    phase_basis: basis,
    covers_variant: isUnderDeletion(bundle.assembly, family.patient.sample, variant, other),
    call: other.genotypes[family.patient.sample],
  };
}

function otherDiagnoses(verdicts: Verdict[], gene: string | null): CaseFacts['other_diagnoses'] {
  return verdicts.flatMap((verdict) => {
    const classification = classOf(verdict);
    if (!classification?.endsWith('Pathogenic') || (verdict.section ?? 'primary') !== 'primary') return [];
    if (!isStructural(verdict)) {
      const info = verdict.result.variant_info;
      return info.gene === gene ? [] : [{ name: describeVariant(info), gene: info.gene, classification }];
    }
    const { sv } = verdict.result;
    if (!sv?.genes.length || sv.genes.some(({ symbol }) => symbol === gene)) return [];
    return [
      {
        name: `${sv.type} ${verdict.contig}:${sv.start}-${sv.end}`,
        gene: sv.genes[0].symbol,
        classification,
      },
    ];
  });
}

/** What the case says of one variant. Null where it is not known who the patient is. */
export async function caseFacts(
  lab: Lab,
  ofCase: Case,
  bundle: Bundle,
  variant: VariantOfCase,
  signal?: AbortSignal,
): Promise<CaseFacts | null> {
  const proband = probandOf(ofCase);
  if (proband === null) return null;
  const { family, checks } = await checkedFamily(lab, ofCase, familyAround(ofCase, proband.id), signal);
  const verdicts = standing(await verdictsOf(lab, ofCase));
  const hasCalls =
    currentJobs(ofCase).some(({ job }) => job.options.assembly === bundle.assembly) &&
    columnsOf(ofCase).includes(proband.id);
  const found = hasCalls
    ? await queryCase(
        lab,
        ofCase,
        (table) => readCalls(table, { ofCase, bundle }, proband.id, variant),
        signal,
      )
    : null;
  const row =
    found?.own.find(({ genotypes }) => carriageOf(genotypes[proband.id]) === 'carries') ?? found?.own[0];

  const labels = labelsOf(ofCase.people, proband);
  const labelled = (id: string | null): string | null => labels.get(id as string) ?? null;
  const people = [...labels].map(([id, label]): CasePerson => {
    const { sex, affected, mother, father } = ofCase.people.find((person) => person.id === id)!;
    const call = row?.genotypes[id] ?? null;
    const hasRecord = call !== null && (call.gt !== null || call.zygosity !== 'no_call');
    return {
      label,
      sex,
      affected,
      mother: labelled(mother),
      father: labelled(father),
      call: hasRecord ? call : null,
    };
  });
  const known = { bundle, family, verdicts, terms: proband.phenotype_terms };
  return {
    phenotype_terms: proband.phenotype_terms,
    excluded_terms: proband.excluded_terms,
    parentage_confirmed: ofCase.parentage_confirmed,
    people,
    origin: row
      ? originOf(bundle.assembly, family, row)
      : { kind: 'unknown', reason: "The case's files have no record of the variant." },
    second_alleles: row ? found!.others.map((other) => secondAllele(known, row, other)) : [],
    other_diagnoses: otherDiagnoses(verdicts, variant.gene),
    checks: checks.map(({ check, people: ids, verdict }) => ({
      check,
      people: ids.map((id) => labels.get(id)!),
      verdict,
    })),
  };
}
