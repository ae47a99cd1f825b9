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
import { leavesGenotypesEmpty } from '../../rows/caller-counts.js';
import { copyNumberCalls } from '../../rows/copy-number-calls.js';
import { CARRIER_ZYGOSITIES } from '../../rows/zygosity.js';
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
  let recordsWithoutGenotypes = 0;
  const scanner = new VcfScanner(
    {
      header(header) {
        names = header.samples;
        outputs = openOutputs(header, task);
      },
      record(record) {
        const isVariant = record.alts.map((alt) => alleleKind(alt) !== 'placeholder');
        if (!isVariant.includes(true)) return;
        const genotypeField = leavesGenotypesEmpty(record.formatKeys) ? -1 : record.formatKeys.indexOf('GT');
        const byCopies = record.alts.flatMap(
          (_, index) => copyNumberCalls(record, index, task.assembly) ?? [],
        );
        if (genotypeField < 0 && byCopies.length === 0) recordsWithoutGenotypes++;
        const jointEffects = record.info(JOINT_EFFECT_KEY);
        const isCarrier = (sample: number): boolean => {
          if (genotypeField >= 0 && carries(record, sample, genotypeField, isVariant)) return true;
          if (byCopies.length === 0) return genotypeField < 0;
          return byCopies.some((callOf) =>
            CARRIER_ZYGOSITIES.includes(callOf(sample)?.zygosity ?? 'no_call'),
          );
        };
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
