import type { CodeableConcept, Observation, ObservationComponent } from '@medplum/fhirtypes';
import type { Assembly } from '../../../common/assembly.js';
import type { AllelicState, Finding } from '../report.js';
import { capitalised } from '../wording.js';
import { structuralTerm } from './terms.js';

export const GUIDE = 'http://hl7.org/fhir/uv/genomics-reporting';

const GUIDE_CODES = `${GUIDE}/CodeSystem/tbd-codes-cs`;
const HGVS = 'http://varnomen.hgvs.org';
const UCUM = 'http://unitsofmeasure.org';

const ASSEMBLY_CODES: Record<Assembly, string> = { GRCh37: 'LA14029-5', GRCh38: 'LA26806-2' };
const STATE_CODES: Record<AllelicState, string> = {
  heteroplasmic: 'LA6703-8',
  homoplasmic: 'LA6704-6',
  homozygous: 'LA6705-3',
  heterozygous: 'LA6706-1',
  hemizygous: 'LA6707-9',
};
const CLASS_CODES: Record<string, string> = {
  Pathogenic: 'LA6668-3',
  'Likely Pathogenic': 'LA26332-9',
  'Uncertain Significance (VUS)': 'LA26333-7',
  'Likely Benign': 'LA26334-5',
  Benign: 'LA6675-8',
};
const ORIGIN_CODES = { germline: 'LA6683-2', somatic: 'LA6684-0' };
const DISEASE_SYSTEMS: Record<string, [system: string, keepsPrefix: boolean]> = {
  OMIM: ['http://www.omim.org', false],
  ORPHA: ['http://www.orpha.net', false],
  MONDO: ['http://purl.obolibrary.org/obo/mondo.owl', true],
  DOID: ['http://purl.obolibrary.org/obo/doid.owl', true],
};

export function coded(system: string, code: string, text?: string): CodeableConcept {
  return { coding: [{ system, code }], text };
}

export const loinc = (code: string, text?: string): CodeableConcept => coded('http://loinc.org', code, text);

export const GENETICS = coded('http://terminology.hl7.org/CodeSystem/v2-0074', 'GE', 'Genetics');

const CATEGORY = [
  coded('http://terminology.hl7.org/CodeSystem/observation-category', 'laboratory'),
  GENETICS,
];

type Value = Omit<ObservationComponent, 'code'>;
type Maybe<Known> = Known | null | undefined | false | '';

function component(code: CodeableConcept, value: Maybe<Value>): ObservationComponent[] {
  return value ? [{ code, ...value }] : [];
}

function concept(code: CodeableConcept, value: Maybe<CodeableConcept>): ObservationComponent[] {
  return component(code, value && { valueCodeableConcept: value });
}

function diseaseOf({ listed_for, condition }: Finding): CodeableConcept | null {
  if (listed_for || !condition) return listed_for ? { text: listed_for } : null;
  const [prefix, number] = condition.id?.split(':') ?? [];
  if (!Object.hasOwn(DISEASE_SYSTEMS, prefix) || !/^\d+$/.test(number)) return { text: condition.name };
  const [system, keepsPrefix] = DISEASE_SYSTEMS[prefix];
  return coded(system, keepsPrefix ? `${prefix}:${number}` : number, condition.name);
}

function placeOf(finding: Finding, assembly: Assembly | null): ObservationComponent[] {
  const { chrom, pos, ref, alt } = finding;
  if (pos === null) return [];
  const sv = finding.classification_type === 'sv' ? finding.sv : null;
  const [low, high] = sv ? [Math.min(sv.start, sv.end), sv.end] : [pos, pos + ref!.length - 1];
  const type = sv && structuralTerm(sv);
  return [
    concept(
      loinc('62374-4', 'Human reference sequence assembly'),
      assembly && loinc(ASSEMBLY_CODES[assembly], assembly),
    ),
    concept(loinc('48013-7', 'Genomic reference sequence'), { text: chrom! }),
    concept(loinc('92822-6', 'Genomic coordinate system'), loinc('LA30102-0', '1-based character counting')),
    component(loinc('81254-5', 'Exact start and end'), {
      valueRange: { low: { value: low }, high: { value: high } },
    }),
    component(loinc('69547-8', 'Genomic ref allele'), { valueString: ref! }),
    component(loinc('69551-0', 'Genomic alt allele'), { valueString: alt! }),
    concept(
      loinc('48019-4', 'DNA change type'),
      type && coded('http://www.sequenceontology.org', type.id, type.label),
    ),
    component(
      loinc('82155-3', 'Copy number'),
      sv?.copy_number != null && { valueQuantity: { value: sv.copy_number, system: UCUM, code: '1' } },
    ),
  ].flat();
}

type Body = Pick<Observation, 'meta' | 'category' | 'code' | 'valueCodeableConcept' | 'component' | 'note'>;

/** A finding's variant, as the guide's Variant profile has it. */
export function variantOf(finding: Finding, assembly: Assembly | null): Body {
  const { gene, gene_id, genes, zygosity, origin, call, name } = finding;
  const { hgvsc = null, hgvsp = null } = finding.classification_type === 'sv' ? {} : finding;
  const geneOf = (symbol: string): CodeableConcept =>
    symbol === gene && gene_id ? coded('http://www.genenames.org', gene_id, symbol) : { text: symbol };
  const fraction = call?.allele_fraction;
  const components = [
    ...genes.map((symbol) => concept(loinc('48018-6', 'Gene studied'), geneOf(symbol))),
    concept(loinc('48004-6', 'DNA change (c.HGVS)'), hgvsc && coded(HGVS, hgvsc, hgvsc)),
    concept(loinc('48005-3', 'Amino acid change (p.HGVS)'), hgvsp && coded(HGVS, hgvsp, hgvsp)),
    placeOf(finding, assembly),
    concept(
      loinc('48002-0', 'Genomic source class'),
      origin && loinc(ORIGIN_CODES[origin], capitalised(origin)),
    ),
    concept(
      loinc('53034-5', 'Allelic state'),
      zygosity && loinc(STATE_CODES[zygosity], capitalised(zygosity)),
    ),
    component(
      loinc('81258-6', 'Sample variant allelic frequency'),
      fraction != null && { valueQuantity: { value: fraction, system: UCUM, code: '1' } },
    ),
  ].flat();
  return {
    meta: { profile: [`${GUIDE}/StructureDefinition/variant`] },
    category: CATEGORY,
    code: loinc('69548-6', 'Genetic variant assessment'),
    valueCodeableConcept: loinc('LA9633-4', 'Present'),
    component: components.length > 0 ? components : undefined,
    note: [name, finding.inheritance?.reason].flatMap((text) => (text ? { text: asMarkdown(text) } : [])),
  };
}

/** A note is Markdown, in which a reviewer's words must stay words. */
function asMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>&#]/g, '\\$&');
}

/** What the variant means, as the guide's Diagnostic Implication profile has it. */
export function implicationOf(finding: Finding): Body {
  const { classification, condition, interpretation, section, reviewers } = finding;
  const code = CLASS_CODES[classification];
  return {
    meta: { profile: [`${GUIDE}/StructureDefinition/diagnostic-implication`] },
    category: CATEGORY,
    code: coded(GUIDE_CODES, 'diagnostic-implication'),
    component: [
      concept(
        loinc('53037-8', 'Clinical significance'),
        code ? loinc(code, classification) : { text: classification },
      ),
      concept(loinc('81259-4', 'Associated phenotype'), diseaseOf(finding)),
      concept(
        coded(GUIDE_CODES, 'condition-inheritance'),
        condition?.inheritance && { text: condition.inheritance },
      ),
    ].flat(),
    note: [
      { text: `${capitalised(section)} finding.` },
      { text: asMarkdown(interpretation) },
      ...reviewers.flatMap(({ reviewer, comment, reviewed_at }) =>
        comment ? { authorString: reviewer, time: reviewed_at, text: asMarkdown(comment) } : [],
      ),
    ],
  };
}
