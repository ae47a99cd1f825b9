import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../../../common/assembly.js';
import type { WorkOptions } from '../../../common/work.js';
import { END_OF_FILE } from '../../formats/bgzf/block.js';
import { Deflater } from '../../formats/bgzf/deflater.js';
import { readInflated } from '../../formats/bgzf/reader.js';
import { bgzfBlocks, BgzfWriter } from '../../formats/bgzf/writer.js';
import { indexVcf } from '../../formats/tabix/index-file.js';
import { alleleKind } from '../../formats/vcf/alleles.js';
import { COLON, findByte, NEWLINE, TAB, ZERO } from '../../formats/vcf/bytes.js';
import { FIXED_COLUMNS, type VcfHeader } from '../../formats/vcf/header.js';
import { Column, type VcfRecord } from '../../formats/vcf/record.js';
import { NO_LIMITS, VcfScanner } from '../../formats/vcf/scanner.js';
import { isStructural } from '../../formats/vcf/structural/parse.js';
import { copyNumberKey } from '../../formats/vcf/structural/sample-copies.js';
import { AlleleCalls } from '../../rows/allele-calls.js';
import { leavesGenotypesEmpty } from '../../rows/caller-counts.js';
import { JOINT_EFFECT_KEY, jointEffectInfoOf } from '../joint-effect-info.js';
import type { SampleVcf } from '../types.js';

/** One pass over the file, which writes the samples from `firstSample` up to `endSample`. */
export interface SplitTask {
  vcfPath: string;
  directory: string;
  assembly: Assembly;
  firstSample: number;
  endSample: number;
}

export interface SplitGroup {
  samples: SampleVcf[];
  recordsWithoutGenotypes: number;
}

/** A sample's file. It is opened for each block and closed again, so thousands need no more handles than one. */
interface SampleOutput {
  index: number;
  vcfFile: string;
  blocks: BgzfWriter;
  records: number;
}

const WRITING_SHARE = 0.8;

export async function splitGroup(task: SplitTask, work: WorkOptions): Promise<SplitGroup> {
  let outputs: SampleOutput[] = [];
  let names: string[] = [];
  let calls: AlleleCalls;
  let recordsWithoutGenotypes = 0;
  const scanner = new VcfScanner(
    {
      header(header) {
        names = header.samples;
        calls = new AlleleCalls(names.length, task.assembly);
        outputs = openOutputs(header, task);
      },
      record(record) {
        const isVariant = record.alts.map((alt) => alleleKind(alt) !== 'placeholder');
        if (!isVariant.includes(true)) return;
        const keys = record.formatKeys;
        const genotypeField = leavesGenotypesEmpty(keys) ? -1 : keys.indexOf('GT');
        const isUngenotyped = genotypeField < 0 && !copyNumberKey(keys);
        if (isUngenotyped) recordsWithoutGenotypes++;
        const jointEffects = record.info(JOINT_EFFECT_KEY);
        const structuralCarriers = carriersOfStructuralAlleles(record, calls, outputs);
        const isCarrier = (sample: number): boolean =>
          isUngenotyped ||
          structuralCarriers.includes(sample) ||
          (genotypeField >= 0 && carries(record, sample, genotypeField, isVariant));
        for (const output of outputs) if (isCarrier(output.index)) writeRecord(output, record, jointEffects);
      },
    },
    NO_LIMITS,
  );
  for await (const { text, progress } of readInflated(task.vcfPath)) {
    work.onProgress?.(progress * WRITING_SHARE);
    scanner.push(text);
  }
  scanner.finish();

  const samples: SampleVcf[] = [];
  for (const { index, vcfFile, blocks, records } of outputs) {
    work.onProgress?.(WRITING_SHARE + ((1 - WRITING_SHARE) * samples.length) / outputs.length);
    const path = join(task.directory, vcfFile);
    blocks.finish();
    appendFileSync(path, END_OF_FILE);
    samples.push({ sample: names[index], vcfFile, indexFile: vcfFile + (await indexVcf(path)), records });
  }
  return { samples, recordsWithoutGenotypes };
}

function openOutputs(header: VcfHeader, { directory, firstSample, endSample }: SplitTask): SampleOutput[] {
  const { deflate } = new Deflater();
  const shared = bgzfBlocks(Buffer.from(header.metaLines.map((line) => `${line}\n`).join('')));
  return header.samples.slice(firstSample, endSample).map((sample, place) => {
    const index = firstSample + place;
    // A sample's name is the user's text, so files go by its number.
    const vcfFile = `sample-${index + 1}.vcf.gz`;
    const path = join(directory, vcfFile);
    writeFileSync(path, shared);
    const blocks = new BgzfWriter((block) => appendFileSync(path, block), { deflate, sinkBytes: 0 });
    blocks.text.text(`${[...FIXED_COLUMNS, 'FORMAT', sample].join('\t')}\n`);
    return { index, vcfFile, blocks, records: 0 };
  });
}

/** Their callers often leave GT empty, and say who carries the allele by copy number or by reads. */
function carriersOfStructuralAlleles(
  record: VcfRecord,
  calls: AlleleCalls,
  outputs: SampleOutput[],
): number[] {
  return record.alts.flatMap((_, altIndex) => {
    if (!isStructural(record, altIndex)) return [];
    calls.read(record, altIndex);
    return outputs.map(({ index }) => index).filter((sample) => calls.carries(sample));
  });
}

/** Whether the sample's genotype, of any ploidy, has an alternate allele that is a variant. */
function carries(record: VcfRecord, sample: number, genotypeField: number, isVariant: boolean[]): boolean {
  const { bytes } = record;
  const end = record.sampleEnd(sample);
  let at = record.sampleStart(sample);
  for (let field = 0; field < genotypeField; field++) at = findByte(bytes, COLON, at, end) + 1;
  for (let allele = 0; at <= end; at++) {
    const digit = at < end ? bytes[at] - ZERO : -1;
    if (digit >= 0 && digit <= 9) allele = allele * 10 + digit;
    else if (allele > 0 && isVariant[allele - 1]) return true;
    else if (bytes[at] === COLON) break;
    else allele = 0;
  }
  return false;
}

function writeRecord(output: SampleOutput, record: VcfRecord, jointEffects: string | null): void {
  const { text } = output.blocks;
  let copied = record.start;
  if (jointEffects !== null) {
    const own = jointEffectInfoOf(record.header.samples[output.index], jointEffects);
    const others = record
      .column(Column.INFO)
      .split(';')
      .filter((entry) => !entry.startsWith(`${JOINT_EFFECT_KEY}=`));
    text.copy(record.bytes, copied, record.columnStart(Column.INFO));
    text.text([...others, ...(own === '' ? [] : [`${JOINT_EFFECT_KEY}=${own}`])].join(';') || '.');
    copied = record.columnEnd(Column.INFO);
  }
  text.copy(record.bytes, copied, record.columnEnd(Column.FORMAT));
  text.byte(TAB);
  text.copy(record.bytes, record.sampleStart(output.index), record.sampleEnd(output.index));
  text.byte(NEWLINE);
  output.blocks.drain();
  output.records++;
}
