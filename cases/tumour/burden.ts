import { plural } from '../../genomics/classification/wording.js';
import { readBed } from '../../genomics/formats/bed/reader.js';
import { decompressed } from '../../genomics/formats/text/decompress.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { mergedSpans, Regions } from '../../genomics/reference/regions.js';
import { checkedContent } from '../../storage/blobs/checked.js';
import type { Job } from '../../storage/jobs/job.js';
import { firstJobId } from '../../storage/jobs/lineage.js';
import { countProteinChanges } from '../../storage/variant-tables/tumour-rows.js';
import { readCallingQc } from '../calling-qc.js';
import { type Case, currentJobs } from '../case.js';
import { queryCase } from '../case-table.js';
import type { Lab } from '../lab.js';
import type { Burden } from './report-parts.js';
import { tumourSamples } from './samples.js';

/** On less than this, chance alone moves the estimate too far (Buchhalter et al. 2019). */
const MIN_MEGABASES = 0.5;
const MIN_FRACTION = 0.05;
const MIN_DEPTH = 20;
/** Without a normal, a variant that gnomAD has more often than this is taken as inherited. */
const TUMOUR_ONLY_MAX_AF = 0.0001;

interface Territory {
  megabases: number;
  basis: string;
}

const rounded = (value: number): number => Number(value.toPrecision(3));

/** How many bases of the regions code for a protein, in any transcript. */
function codingBases(bundle: Bundle, regions: Regions | null): number {
  let bases = 0;
  for (const contig of bundle.genome.contigs) {
    const coding = (bundle.layer(transcriptsLayer)?.overlapping(contig, 1, contig.length) ?? []).flatMap(
      ({ cds, exons }) =>
        cds
          ? exons.map(({ start, end }) => ({
              start: Math.max(start, cds.start),
              end: Math.min(end, cds.end),
            }))
          : [],
    );
    for (const exon of mergedSpans(coding)) {
      const tested = regions ? regions.spans(contig, exon.start, exon.end) : [exon];
      for (const { start, end } of tested)
        if (bundle.genome.hasSequence(contig, start, end)) bases += end - start + 1;
    }
  }
  return bases;
}

async function targetsOf({ blobs }: Lab, { genome }: Bundle, job: Job): Promise<Regions | null> {
  const name = job.inputs.find(({ field }) => field === 'interval_file')?.name;
  const file = job.files.find((each) => each.kind === 'original' && each.name === name);
  if (!file) return null;
  const content = checkedContent(await blobs.read(file.blobKey), file);
  const spans = [];
  for await (const { chrom, start, end } of readBed({
    name: file.name,
    stream: () => decompressed(content, file.name),
  })) {
    const contig = genome.contig(chrom);
    if (contig) spans.push({ contig, start, end });
  }
  return Regions.from(spans);
}

/** What the case states, or else what the one job that called the tumour's small variants covered. */
async function territoryOf(lab: Lab, bundle: Bundle, ofCase: Case): Promise<Territory | null> {
  if (ofCase.tested_coding_mb)
    return { megabases: ofCase.tested_coding_mb, basis: 'as the laboratory states' };
  const withTumour = currentJobs(ofCase).filter(
    ({ job, samples }) => job.options.snv_annotation && samples.some(({ role }) => role !== 'normal'),
  );
  if (withTumour.length !== 1) return null;
  const [{ job, samples }] = withTumour;
  const qc = await readCallingQc(lab, job);
  const tumour = qc?.samples.find(({ label }) =>
    samples.some(({ sample, role }) => sample === label && role !== 'normal'),
  );
  if (!qc || !tumour) return null;
  const targets = await targetsOf(lab, bundle, (await lab.jobs.find(firstJobId(job)))!);
  if (targets === null && qc.data_type !== 'wgs') return null;
  const megabases = (codingBases(bundle, targets) * (tumour.depth.share_at_least[MIN_DEPTH] ?? 0)) / 1e6;
  return {
    megabases,
    basis: `the coding bases of the targets, times the share of them with ${MIN_DEPTH} reads or more`,
  };
}

function notAssessed(method: string, territory_mb: number | null = null): Burden {
  return { status: 'not_assessed', mutations_per_mb: null, mutations: null, territory_mb, method };
}

/** Somatic protein-changing variants in each megabase of coding sequence that was tested. */
export async function mutationalBurden(
  lab: Lab,
  bundle: Bundle,
  ofCase: Case,
  signal?: AbortSignal,
): Promise<Burden> {
  const { tumour, normal } = tumourSamples(ofCase);
  const hasCalls = currentJobs(ofCase).some(({ job }) => job.options.snv_annotation);
  if (!hasCalls || tumour === undefined)
    return notAssessed('There are no annotated small variants of a known tumour sample.');
  const territory = await territoryOf(lab, bundle, ofCase);
  if (territory === null) return notAssessed('It is not known how much coding sequence was tested.');
  const territory_mb = rounded(territory.megabases);
  if (territory.megabases < MIN_MEGABASES)
    return notAssessed(
      `Only ${territory_mb} Mb of coding sequence was tested, and an estimate needs ${MIN_MEGABASES} Mb.`,
      territory_mb,
    );
  const rare = normal === null ? { max_af: TUMOUR_ONLY_MAX_AF, keep_clinvar_pathogenic: false } : {};
  const scope = { filter: { sample: tumour, ...rare }, normal };
  const mutations = await queryCase(
    lab,
    ofCase,
    (statement) => countProteinChanges(statement, scope, MIN_FRACTION),
    signal,
  );
  const germline =
    normal === null
      ? 'With no normal sample, inherited variants were removed only by their frequency, so the figure may be too high.'
      : 'Variants of the normal sample were removed.';
  return {
    status: 'assessed',
    mutations_per_mb: rounded(mutations / territory.megabases),
    mutations,
    territory_mb,
    method: `${plural(mutations, 'protein-changing variant')} passed the caller's filters and had ${MIN_FRACTION * 100}% of the reads or more, in ${territory_mb} Mb (${territory.basis}). ${germline} The figure is not calibrated against an approved assay.`,
  };
}
