import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { VarloomClient } from '../../client/client.js';
import { installManifest } from '../../genomics/reference/install.js';
import { bundlesDirectory } from '../../genomics/reference/library.js';
import { knowledgeManifest } from '../support/knowledge.js';
import { benchDirectory, truthData } from '../support/measure.js';
import { withService } from '../support/service.js';
import type { Ranked, SolvedCase } from './solved-cases.js';

/** A man's exome and a woman's. */
export const BACKGROUNDS = ['corpas', 'NA12878'];
const GENOTYPES: Record<string, string> = { heterozygous: '0/1', homozygous: '1/1', hemizygous: '1' };

const linesOf = (path: string): string[] => gunzipSync(readFileSync(path)).toString().trimEnd().split('\n');
const keyOf = ([chrom, pos, , ref, alt]: string[]): string =>
  `chr${chrom.replace('chr', '')}:${pos}:${ref}:${alt}`;

/** The knowledge bundle with the backgrounds' frequencies, and without ClinVar's records of the causal variants. */
async function installBundle(cases: SolvedCase[]): Promise<string> {
  const home = benchDirectory('ranking');
  const manifest = knowledgeManifest(home);
  const { sources, assembly } = JSON.parse(readFileSync(manifest, 'utf8'));
  const causal = new Set(cases.flatMap(({ variants }) => variants.map(({ key }) => key)));
  const clinvar = join(home, 'clinvar.hidden.vcf');
  writeFileSync(
    clinvar,
    linesOf(sources.clinvar[0])
      .filter((line) => !causal.has(keyOf(line.split('\t', 5))))
      .join('\n') + '\n',
  );
  sources.clinvar = [clinvar];
  sources.gnomad.push({
    path: truthData('cases/frequencies/gnomad.af_only.GRCh38.vcf.gz'),
    covers: truthData('cases/frequencies/gnomad.af_only.covers.bed'),
  });
  writeFileSync(manifest, JSON.stringify({ assembly, sources }));
  await installManifest(home, manifest);
  return home;
}

/** One sample for each patient: the background's calls, and the patient's own variants. */
function cohortVcf(background: string, cases: SolvedCase[]): string {
  const records = linesOf(truthData(`cases/backgrounds/${background}.GRCh38.vcf.gz`))
    .filter((line) => !line.startsWith('#'))
    .map((line) => line.split('\t'))
    .map((cells) => [...cells.slice(0, 7), '.', 'GT', ...cases.map(() => cells[9].split(':')[0])]);
  for (const key of new Set(cases.flatMap(({ variants }) => variants.map((variant) => variant.key)))) {
    const [chrom, pos, ref, alt] = key.split(':');
    const calls = cases.map(
      ({ variants }) => GENOTYPES[variants.find((one) => one.key === key)?.zygosity ?? ''] ?? '0/0',
    );
    records.push([chrom, pos, 'planted', ref, alt, '.', 'PASS', '.', 'GT', ...calls]);
  }
  const header = [
    '#CHROM',
    'POS',
    'ID',
    'REF',
    'ALT',
    'QUAL',
    'FILTER',
    'INFO',
    'FORMAT',
    ...cases.map((_, at) => `P${at}`),
  ];
  return `##fileformat=VCFv4.2\n${[header, ...records].map((cells) => cells.join('\t')).join('\n')}\n`;
}

async function rankIn(client: VarloomClient, path: string, cases: SolvedCase[]): Promise<Ranked[]> {
  const { job_id } = await client.upload(path, { snv_annotation: true, enable_pathogenicity_scoring: true });
  await client.jobs.wait(job_id);
  const ranked: Ranked[] = [];
  for (const [at, solved] of cases.entries()) {
    const sex = solved.sex === 'MALE' ? 'male' : solved.sex === 'FEMALE' ? 'female' : null;
    const excluded_terms = solved.excluded.filter((id) => !solved.observed.includes(id));
    const person = {
      id: 'patient',
      sex,
      affected: true,
      phenotype_terms: solved.observed,
      excluded_terms,
    } as const;
    const { case_id } = await client.cases.create({ name: solved.paper, people: [person] });
    await client.cases.linkJob(case_id, { job_id, samples: { [`P${at}`]: 'patient' } });
    const { candidates } = await client.cases.candidates(case_id, { limit: 200 });
    const own = candidates.find(({ variant }) => variant.id === 'planted');
    // A tie is lost.
    const ahead = candidates.filter(
      ({ variant, score }) => variant.id !== 'planted' && score >= (own?.score ?? 0),
    );
    ranked.push({ solved, rank: own ? ahead.length + 1 : Infinity });
  }
  return ranked;
}

/** Ranks each patient's variants as a user would: in a case of the service. */
export async function rankPlanted(cases: SolvedCase[]): Promise<Ranked[]> {
  const home = mkdtempSync(join(benchDirectory(), 'service-'));
  cpSync(bundlesDirectory(await installBundle(cases)), bundlesDirectory(home), { recursive: true });
  const env = { VARLOOM_HOME: home, VARLOOM_REQUESTS_PER_MINUTE: '100000' };
  return withService(env, ['serve', '--no-welcome'], async (client) => {
    const ranked: Ranked[] = [];
    for (const [at, background] of BACKGROUNDS.entries()) {
      const alike = cases.filter(({ sex }) => (sex === 'MALE') === (at === 0));
      const path = join(home, `${background}.vcf`);
      writeFileSync(path, cohortVcf(background, alike));
      ranked.push(...(await rankIn(client, path, alike)));
    }
    return ranked;
  }).finally(() => rmSync(home, { recursive: true }));
}
