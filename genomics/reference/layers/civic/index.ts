import { Problem } from '../../../../common/problem.js';
import { tableRows } from '../../../formats/text/rows.js';
import { JsonFile } from '../../json-file.js';
import type { BuildContext, Layer, Source, SourceReport } from '../../layer.js';
import { download } from './download.js';
import { indexProfiles } from './profiles.js';
import type { CivicCombination, CivicGene, CivicReader, CivicStatement } from './types.js';

type Row = Record<string, string>;

/** Each of CIViC's summary files, by a column that only it has. */
const TABLES = {
  evidence: 'evidence_level',
  assertions: 'amp_category',
  profiles: 'variant_ids',
  variants: 'variant_types',
};
type Tables = Record<keyof typeof TABLES, Row[]>;

const STATEMENT_TYPES = ['Predictive', 'Diagnostic', 'Prognostic', 'Oncogenic', 'Functional'];
/** Format 1 has small variants only, and no combinations. */
const CIVIC = new JsonFile<{
  genes: [string, CivicGene][];
  combinations?: CivicCombination[];
  diseases: string[];
}>('civic.json');

function treatmentsOf({ therapies, therapy_interaction_type: interaction }: Row): string[] {
  const drugs = therapies
    .split(/,(?! )/)
    .filter(Boolean)
    .sort();
  if (drugs.length < 2 || interaction === 'Substitutes') return drugs;
  return [interaction === 'Sequential' ? `${drugs.join(' and ')} in sequence` : drugs.join(' + ')];
}

function statementOf(row: Row): CivicStatement | null {
  const isAssertion = 'assertion_id' in row;
  const type = isAssertion ? row.assertion_type : row.evidence_type;
  const level = isAssertion ? (/Level ([A-D])/.exec(row.amp_category)?.[1] ?? '') : row.evidence_level;
  const isAccepted = (row.evidence_status ?? 'accepted') === 'accepted' && row.is_flagged !== 'true';
  if (!isAccepted || !STATEMENT_TYPES.includes(type) || (!level && type !== 'Oncogenic')) return null;

  const guideline = row.nccn_guideline
    ? `, NCCN ${row.nccn_guideline} ${row.nccn_guideline_version}`.trimEnd()
    : '';
  const identifier = `${row.source_type === 'PubMed' ? 'PMID' : row.source_type} ${row.citation_id}`;
  return {
    id: isAssertion ? `AID${row.assertion_id}` : `EID${row.evidence_id}`,
    type,
    significance: row.significance,
    supports: (isAssertion ? row.assertion_direction : row.evidence_direction) === 'Supports',
    therapies: treatmentsOf(row),
    disease: row.disease || 'Cancer',
    diseaseId: row.doid ? `DOID:${row.doid}` : null,
    level,
    rating: row.rating ? Number(row.rating) : null,
    citation: isAssertion
      ? `CIViC assertion ${row.assertion_id}${guideline}`
      : `${row.citation} (${identifier})`,
  };
}

async function readTable(source: Source, tables: Tables): Promise<SourceReport> {
  let records = 0;
  let lastReview = '';
  for await (const row of tableRows(source, { required: ['last_review_date'] })) {
    const table = (Object.keys(TABLES) as (keyof Tables)[]).find((name) => TABLES[name] in row);
    if (!table)
      throw new Problem(
        'invalid_reference_source',
        `${source.name} is not one of CIViC's four summary files.`,
      );
    // Newer releases call a variant's gene its feature.
    tables[table].push(table === 'variants' ? { ...row, gene: row.gene || row.feature_name || '' } : row);
    records++;
    if (row.last_review_date > lastReview) lastReview = row.last_review_date;
  }
  // A nightly file states no date. Its server does, and otherwise its newest review tells how current it is.
  const nightly = source.name.includes('nightly')
    ? `nightly ${source.published ?? lastReview.slice(0, 10)}`
    : null;
  return { release: /\d\d-[A-Z][a-z]{2}-\d{4}/.exec(source.name)?.[0] ?? nightly, records };
}

async function build({ sources, directory }: BuildContext): Promise<SourceReport[]> {
  const tables: Tables = { evidence: [], assertions: [], profiles: [], variants: [] };
  const reports: SourceReport[] = [];
  for (const source of sources) reports.push(await readTable(source, tables));
  if ([tables.evidence, tables.profiles, tables.variants].some((rows) => rows.length === 0)) {
    throw new Problem(
      'invalid_reference_source',
      'The civic layer needs ClinicalEvidenceSummaries, VariantSummaries and MolecularProfileSummaries. List all three.',
    );
  }
  const diseases = new Set(tables.evidence.map((row) => row.disease).filter(Boolean));
  const statements = [...tables.assertions, ...tables.evidence].flatMap((row) => {
    const statement = statementOf(row);
    return statement ? { profileId: row.molecular_profile_id, statement } : [];
  });
  const { genes, combinations } = indexProfiles(tables.profiles, tables.variants, statements);
  await CIVIC.write(directory, { genes: [...genes], combinations, diseases: [...diseases] });
  return reports;
}

/** CIViC's clinical evidence on variants, from its summary tables. Assertions are optional. */
export const civicLayer: Layer<CivicReader> = {
  name: 'civic',
  version: 2,
  oldestVersion: 1,
  download,
  build,
  open({ directory, version }) {
    const stored = CIVIC.lazily(directory, ({ genes, combinations = [], diseases }) => {
      const statements = genes.flatMap(([, { profiles }]) =>
        profiles.flatMap((profile) => profile.statements),
      );
      const ids = new Map(statements.map(({ disease, diseaseId }) => [disease, diseaseId]));
      return {
        genes: new Map(genes),
        combinations,
        diseases: diseases.map((name) => ({ name, id: ids.get(name) ?? null })),
      };
    });
    return {
      hasAlterations: version > 1,
      gene: (symbol) => stored().genes.get(symbol) ?? null,
      diseases: () => stored().diseases,
      combinations: () => stored().combinations,
    };
  },
};
