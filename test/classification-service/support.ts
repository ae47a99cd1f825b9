import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll } from 'vitest';
import { clinvar, codon, GENOME, gnomad, rules, table } from '../classification/toy.js';
import { toyHome } from '../support/bundles.js';

export const CLASSIFY = '/api/analyze/classify-variant';
export const VUS = 'Uncertain Significance (VUS)';

/** Absent from the population and from ClinVar: a VUS with PM2. */
export const MISSENSE = codon(43, 'CGG');
export const IN_CLINVAR = codon(36, 'CGG');

/** On the toy GRCh37, contig P starts with this many more bases. */
export const SHIFT = 10;

/** CIViC's three tables, with one level A finding in melanoma for a missense change. */
export function civicFiles(gene, variant) {
  return [
    {
      molecular_profile_id: 1,
      evidence_id: 1,
      disease: 'Melanoma',
      doid: 5,
      therapies: 'Toyinib',
      evidence_type: 'Predictive',
      evidence_direction: 'Supports',
      evidence_level: 'A',
      significance: 'Sensitivity/Response',
      citation: 'A study',
      citation_id: 1,
      source_type: 'PubMed',
      rating: 4,
    },
    { name: `${gene} ${variant}`, molecular_profile_id: 1, variant_ids: 1 },
    { variant_id: 1, gene, variant, variant_types: 'missense_variant' },
  ].map((row) => table({ ...row, last_review_date: '2030' }));
}

/** A GRCh38 with evidence and a chain, and a GRCh37 with only sequence. */
export async function toyAssemblies() {
  const sequence = GENOME.fasta.split('>')[1].split('\n').slice(1).join('');
  const { length } = sequence;
  const home = await toyHome({
    ...GENOME,
    gnomad: gnomad([codon(57, 'CGG'), 0.2]),
    clinvar: clinvar([IN_CLINVAR, 'Pathogenic', 3, 'CLNDN=Telltale_syndrome']),
    gene_rules: rules({ inheritance: 'AD' }),
    chain: `chain 1 P ${length + SHIFT} + ${SHIFT} ${length + SHIFT} P ${length} + 0 ${length} 1\n${length}\n`,
    civic: civicFiles('TOY', 'W43R'),
  });
  return toyHome({ home, assembly: 'GRCh37', fasta: `>P\n${'A'.repeat(SHIFT)}${sequence}\n` });
}

export function request(variant = MISSENSE, more = {}) {
  return { variant_data: variant, classification_type: 'acmg', ...more };
}

export const codesOf = (warnings) => warnings.map(({ code }) => code);

export function proposal(code, quote, more = {}) {
  return { code, quote, evidence_ids: [], reason: 'The case says so.', strength: null, ...more };
}

export function completion(message, finish_reason = 'stop') {
  const choices = [{ index: 0, finish_reason, message: { role: 'assistant', refusal: null, ...message } }];
  return { body: { model: 'toy-2030', choices, usage: { prompt_tokens: 100, completion_tokens: 20 } } };
}

export function answer(reply = {}) {
  return completion({ content: JSON.stringify({ proposals: [], disputes: [], summary: '', ...reply }) });
}

export function failure(status, { code = null, headers } = {}) {
  return { status, headers, body: { error: { message: 'No.', type: 'error', code } } };
}

const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/**
 * Speaks Chat Completions on the loopback. `script(...steps)` gives the calls of one test, whose last step repeats.
 * A step is an answer, `'hang'` or `'drop'`.
 */
export async function modelServer() {
  let [steps, calls] = [[answer()], []];
  const server = createServer(async (incoming, response) => {
    calls.push({ url: incoming.url, headers: incoming.headers, body: await json(incoming), at: Date.now() });
    const step = steps[calls.length - 1] ?? steps.at(-1);
    if (step === 'hang') return response.writeHead(200, { 'content-type': 'application/json' }).write('{');
    if (step === 'drop') return response.destroy();
    response.writeHead(step.status ?? 200, { 'content-type': 'application/json', ...step.headers });
    response.end(typeof step.body === 'string' ? step.body : JSON.stringify(step.body));
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    env: {
      OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
      OPENAI_API_KEY: 'toy-key',
      VARLOOM_MODELS: 'toy, toy-large',
    },
    script(...scripted) {
      [steps, calls] = [scripted, []];
      return calls;
    },
  };
}
