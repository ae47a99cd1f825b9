import type { AcceptedJob } from '../api/jobs/schemas.js';
import type { CloudUrlSubmission } from '../api/uploads/routes.js';
import type { Assembly } from '../common/assembly.js';
import { Cases } from './cases.js';
import { Classifications } from './classifications.js';
import { type CallOptions, Connection, type ConnectionOptions } from './connection.js';
import { Jobs } from './jobs.js';
import { type FormFields, multipartRequest, type UploadProgress } from './multipart.js';
import { Variants } from './variants.js';

export type UploadFields = Omit<CloudUrlSubmission, 'cloud_url'>;

export interface UploadOptions extends CallOptions {
  onProgress?: UploadProgress;
}

export interface ReadsSample {
  label: string;
  /** A local path or a URL. The two mates must be of the same kind. */
  r1: string;
  r2?: string;
  relationship?: 'proband' | 'mother' | 'father' | 'sibling' | 'other';
  sex?: 'female' | 'male';
  sampleRole?: 'tumor' | 'normal';
}

export interface ReadsSubmission {
  pipeline_type: 'germline' | 'somatic_paired' | 'somatic_tumor_only';
  sequencer_type: 'illumina' | 'pacbio' | 'ont' | 'ultima' | 'mgi' | 'element';
  data_type: 'wgs' | 'wes';
  sample_name: string;
  assembly: Assembly;
  samples: ReadsSample[];
  /** A local path. */
  interval_file?: string;
  snv_annotation?: boolean;
  enable_pathogenicity_scoring?: boolean;
  split_by_sample?: boolean;
  webhook_url?: string;
}

export const isUrl = (source: string): boolean => /^[a-z][a-z\d]+:\/\//i.test(source);

export class VarloomClient {
  /** For routes that have no method here. */
  readonly connection: Connection;
  readonly cases: Cases;
  readonly jobs: Jobs;
  readonly variants: Variants;
  readonly classifications: Classifications;

  constructor(options: ConnectionOptions) {
    this.connection = new Connection(options);
    this.cases = new Cases(this.connection);
    this.jobs = new Jobs(this.connection);
    this.variants = new Variants(this.connection);
    this.classifications = new Classifications(this.connection);
  }

  /** Uploads a VCF or a table from disk. */
  upload(path: string, fields: UploadFields = {}, options?: UploadOptions): Promise<AcceptedJob> {
    return this.postForm('/jobs/upload', fields, { file: path }, options);
  }

  /** Submits reads for calling. */
  uploadReads(
    { samples, interval_file, ...fields }: ReadsSubmission,
    options?: UploadOptions,
  ): Promise<AcceptedJob> {
    const files: Record<string, string> = interval_file === undefined ? {} : { interval_file };
    const metadata = samples.map(({ r1, r2, ...sample }, position) => {
      const index = position + 1;
      if (isUrl(r1)) return { ...sample, index, inputMode: 'url', r1Url: r1, r2Url: r2 };
      files[`sample_${index}_r1`] = r1;
      if (r2 !== undefined) files[`sample_${index}_r2`] = r2;
      return { ...sample, index, inputMode: 'file' };
    });
    const derived = {
      read_layout: samples.some(({ r2 }) => r2 !== undefined) ? 'paired' : 'single',
      sample_count: samples.length,
      samples_metadata: JSON.stringify(metadata),
    };
    return this.postForm('/jobs/upload/calling', { ...fields, ...derived }, files, options);
  }

  private async postForm(
    path: string,
    fields: FormFields,
    files: Record<string, string>,
    options: UploadOptions = {},
  ): Promise<AcceptedJob> {
    const request = await multipartRequest(fields, files, options.onProgress);
    return (await (await this.connection.fetch(path, request, options)).json()) as AcceptedJob;
  }
}
