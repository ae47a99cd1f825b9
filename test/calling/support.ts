import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { alignLocally } from '../../bench/calling/call-locally.js';
import { otherBase, writeSimulatedReads } from '../../bench/calling/simulate.js';
import { CallingReference } from '../../genomics/calling/reference/calling-reference.js';
import { temporaryDirectory } from '../support/temporary.js';

export const GERMLINE = { pipeline: 'germline', sequencer: 'illumina', dataType: 'wgs', layout: 'paired' };

/** The names of the running programs whose working folder is inside `directory`. */
export function processesIn(directory) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const isInside = /^\d+$/.test(pid) && readlinkSync(`/proc/${pid}/cwd`).startsWith(directory);
      return isInside ? readFileSync(`/proc/${pid}/comm`, 'utf8').trim() : [];
    } catch {
      return [];
    }
  });
}

/** The records of a VCF's text, each with its samples' fields by name. */
export function parseCalls(text) {
  const rows = text.split('\n').filter((line) => line !== '' && !line.startsWith('##'));
  const [columns, ...records] = rows.map((line) => line.split('\t'));
  return records.map(([chrom, pos, , ref, alt, qual, filter, info, format, ...cells]) => {
    const fieldsOf = (cell) =>
      Object.fromEntries(cell.split(':').map((value, at) => [format.split(':')[at], value]));
    const samples = Object.fromEntries(cells.map((cell, at) => [columns[9 + at], fieldsOf(cell)]));
    return { chrom, pos: Number(pos), ref, alt, qual: Number(qual), filter, info, samples };
  });
}

export const readCallFile = (path) => parseCalls(readFileSync(path, 'utf8'));

/** The sequence with the base at each 1-based position changed. */
export function withSubstitutions(sequence, ...positions) {
  return positions.reduce(
    (bases, pos) => bases.slice(0, pos - 1) + otherBase(bases[pos - 1]) + bases.slice(pos),
    sequence,
  );
}

export function localJob(bundle, assay = GERMLINE) {
  const reference = new CallingReference(bundle, temporaryDirectory());
  return { assay, reference, targets: reference.layout.sequence, directory: temporaryDirectory() };
}

let seed = 0;

export async function simulatedFiles(haplotypes, depth) {
  const directory = temporaryDirectory();
  const paths = ['R1', 'R2'].map((mate) => join(directory, `${mate}.fastq.gz`));
  await writeSimulatedReads(paths, { haplotypes, depth, seed: (seed += 10) });
  return paths;
}

export async function alignSimulated(job, sample, haplotypes, depth = 15) {
  return alignLocally(job, sample, await simulatedFiles(haplotypes, depth));
}

export const CALLING_ROUTE = { path: '/jobs/upload/calling' };

/** The form of a calling job. Each sample is its metadata, with its FASTQ as `files` where it uploads any. */
export function callingForm(samples, fields = {}) {
  const entries = samples.map(({ files, ...entry }, at) => ({
    index: at + 1,
    inputMode: files ? 'file' : 'url',
    ...entry,
  }));
  const uploads = samples.flatMap(({ files = [] }, at) =>
    files.map((file, mate) => [
      `sample_${entries[at].index}_r${mate + 1}`,
      typeof file === 'string' ? { path: file } : file,
    ]),
  );
  const form = {
    pipeline_type: 'germline',
    sequencer_type: 'illumina',
    data_type: 'wgs',
    read_layout: 'paired',
    sample_name: 'a case',
    assembly: 'GRCh38',
    sample_count: samples.length,
    samples_metadata: JSON.stringify(entries),
    ...Object.fromEntries(uploads),
    ...fields,
  };
  return Object.fromEntries(Object.entries(form).filter(([, value]) => value !== undefined));
}

/** Runs a job that must complete, and gives it with its calls and its QC report. */
export async function completedJob(api, form) {
  const job = await api.runJob(form, CALLING_ROUTE);
  if (job.status !== 'completed') throw new Error(`The job ended as ${job.status}: ${job.error?.detail}`);
  const download = (kind) => api.download(job.job_id, job.files.find((file) => file.kind === kind).name);
  const vcf = gunzipSync(await download('vcf')).toString();
  return {
    job,
    vcf,
    calls: parseCalls(vcf),
    report: JSON.parse(await download('qc')),
    warnings: job.warnings.map(({ code }) => code),
  };
}
