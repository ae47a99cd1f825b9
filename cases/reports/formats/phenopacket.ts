import type { NamedTerm } from '../../../genomics/phenotype/ontology.js';
import { type AllelicState, type Finding, isPathogenic, type IssuedReport } from '../report.js';
import { isDiagnostic } from '../result.js';
import { structuralTerm, type Term } from './terms.js';

const ACMG_NAMES: Record<string, string> = {
  Pathogenic: 'PATHOGENIC',
  'Likely Pathogenic': 'LIKELY_PATHOGENIC',
  'Uncertain Significance (VUS)': 'UNCERTAIN_SIGNIFICANCE',
  'Likely Benign': 'LIKELY_BENIGN',
  Benign: 'BENIGN',
};
const STATE_IDS: Record<AllelicState, string> = {
  hemizygous: 'GENO:0000134',
  heterozygous: 'GENO:0000135',
  homozygous: 'GENO:0000136',
  homoplasmic: 'GENO:0000602',
  heteroplasmic: 'GENO:0000603',
};
/** A diagnosis must name a disease, and this is the term that says no more than that. */
const ANY_DISEASE: Term = { id: 'MONDO:0000001', label: 'disease' };

const obo = (name: string, prefix: string): [string, string, string] => [
  name,
  `http://purl.obolibrary.org/obo/${prefix.toLowerCase()}.owl`,
  `http://purl.obolibrary.org/obo/${prefix}_`,
];

const RESOURCES: Record<string, [name: string, url: string, iriPrefix: string]> = {
  HP: obo('Human Phenotype Ontology', 'HP'),
  GENO: obo('Genotype Ontology', 'GENO'),
  SO: obo('Sequence Ontology', 'SO'),
  MONDO: obo('Mondo Disease Ontology', 'MONDO'),
  DOID: obo('Human Disease Ontology', 'DOID'),
  OMIM: ['Online Mendelian Inheritance in Man', 'https://www.omim.org', 'https://www.omim.org/entry/'],
  ORPHA: ['Orphanet', 'https://www.orpha.net', 'https://www.orpha.net/ORDO/Orphanet_'],
  HGNC: ['HUGO Gene Nomenclature Committee', 'https://www.genenames.org', 'https://identifiers.org/hgnc:'],
};

function diseaseOf({ condition }: Finding): Term {
  const isKnown =
    condition?.id && /^\w+:\w+$/.test(condition.id) && Object.hasOwn(RESOURCES, condition.id.split(':')[0]);
  return isKnown ? { id: condition.id!, label: condition.name } : ANY_DISEASE;
}

function descriptorOf(finding: Finding, { assembly }: IssuedReport): object {
  const { finding_id, name, gene, gene_id, chrom, pos, ref, alt, zygosity } = finding;
  const sv = finding.classification_type === 'sv' ? finding.sv : null;
  const names = finding.classification_type === 'sv' ? [] : [finding.hgvsc, finding.hgvsp];
  const info = sv ? `SVTYPE=${sv.type};END=${sv.end}` : undefined;
  return {
    id: finding_id,
    label: name,
    description: finding.interpretation,
    moleculeContext: 'genomic',
    geneContext: gene ? { valueId: gene_id ?? `hgnc.symbol:${gene}`, symbol: gene } : undefined,
    expressions: names.flatMap((value) =>
      value ? { syntax: `hgvs.${/:([a-z])\./.exec(value)?.[1] ?? 'c'}`, value } : [],
    ),
    vcfRecord:
      pos && assembly ? { genomeAssembly: assembly, chrom, pos: String(pos), ref, alt, info } : undefined,
    structuralType: sv ? structuralTerm(sv) : undefined,
    allelicState: zygosity ? { id: STATE_IDS[zygosity], label: zygosity } : undefined,
    extensions: [
      { name: 'classification', value: finding.classification },
      { name: 'section', value: finding.section },
    ],
  };
}

function statusOf(finding: Finding, { findings }: IssuedReport): string {
  if (finding.section !== 'primary') return 'UNKNOWN_STATUS';
  if (isDiagnostic(finding, findings)) return isPathogenic(finding) ? 'CAUSATIVE' : 'CONTRIBUTORY';
  return /Benign|Tier IV/.test(finding.classification) ? 'REJECTED' : 'CANDIDATE';
}

/** One for each disease in each section, or one without a diagnosis where nothing was found. */
function interpretationsOf(report: IssuedReport, subjectId: string): object[] {
  const { report_id, result, findings, failed_checks } = report;
  const summary = [
    `${result.headline}.`,
    result.conclusion,
    ...failed_checks.map(({ message }) => message),
  ].join(' ');
  if (findings.length === 0) return [{ id: report_id, progressStatus: 'UNSOLVED', summary }];
  const keyOf = (finding: Finding): string => `${finding.section} ${diseaseOf(finding).id}`;
  return [...new Set(findings.map(keyOf))].map((key, at) => {
    const group = findings.filter((finding) => keyOf(finding) === key);
    const isSolved = group.some((finding) => statusOf(finding, report) === 'CAUSATIVE');
    const genomicInterpretations = group.map((finding) => ({
      subjectOrBiosampleId: subjectId,
      interpretationStatus: statusOf(finding, report),
      variantInterpretation: {
        acmgPathogenicityClassification: ACMG_NAMES[finding.classification] ?? 'NOT_PROVIDED',
        therapeuticActionability: 'UNKNOWN_ACTIONABILITY',
        variationDescriptor: descriptorOf(finding, report),
      },
    }));
    const diagnosis = { disease: diseaseOf(group[0]), genomicInterpretations };
    return {
      id: `${report_id}-${at + 1}`,
      progressStatus: isSolved ? 'SOLVED' : 'COMPLETED',
      diagnosis,
      summary,
    };
  });
}

/** The report as a GA4GH Phenopacket, version 2. */
export function phenopacketOf(report: IssuedReport): object {
  const { patient, number, version, issued_at, issued_by, reason, sources } = report;
  const id = patient!.patient_id ?? patient!.id;
  const typeOf = (term: NamedTerm): Term => ({ id: term.id, label: term.name });
  const phenotypicFeatures = [
    ...report.hpo_terms.map((term) => ({ type: typeOf(term) })),
    ...report.excluded_hpo_terms.map((term) => ({ type: typeOf(term), excluded: true })),
  ];
  const body = {
    id: `${number}.${version}`,
    subject: { id, sex: patient!.sex?.toUpperCase() ?? 'UNKNOWN_SEX' },
    phenotypicFeatures,
    interpretations: interpretationsOf(report, id),
  };
  const written = JSON.stringify(body);
  const hpoRelease = sources.find(({ layer, release }) => layer === 'hpo' && release)?.release;
  const resources = Object.entries(RESOURCES)
    .filter(([prefix]) => prefix === 'HP' || written.includes(`"${prefix}:`))
    .map(([namespacePrefix, [name, url, iriPrefix]]) => ({
      ...{ id: namespacePrefix.toLowerCase(), name, url, namespacePrefix, iriPrefix },
      version: (namespacePrefix === 'HP' && hpoRelease) || 'unknown',
    }));
  return {
    ...body,
    metaData: {
      ...{ created: issued_at, createdBy: issued_by, submittedBy: report.laboratory.name, resources },
      updates: version > 1 ? [{ timestamp: issued_at, updatedBy: issued_by, comment: reason }] : undefined,
      phenopacketSchemaVersion: '2.0',
    },
  };
}
