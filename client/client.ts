import type { AcceptedJob } from '../api/jobs/schemas.js';
import type { CloudUrlSubmission } from '../api/uploads/routes.js';
import { Cases } from './cases.js';
import { Classifications } from './classifications.js';
import { type CallOptions, Connection, type ConnectionOptions } from './connection.js';
import { Jobs } from './jobs.js';
import { type FormFields, type FormFiles, multipartRequest, type UploadProgress } from './multipart.js';
import { readsForm, type ReadsSubmission } from './reads.js';
import { Reports } from './reports.js';
import { Variants } from './variants.js';

export type UploadFields = Omit<CloudUrlSubmission, 'cloud_url'>;

export interface UploadOptions extends CallOptions {
  onProgress?: UploadProgress;
}

export class VarloomClient {
  /** For routes that have no method here. */
  readonly connection: Connection;
  readonly cases: Cases;
  readonly jobs: Jobs;
  readonly variants: Variants;
  readonly classifications: Classifications;
  readonly reports: Reports;

  constructor(options: ConnectionOptions) {
    this.connection = new Connection(options);
    this.cases = new Cases(this.connection);
    this.jobs = new Jobs(this.connection);
    this.variants = new Variants(this.connection);
    this.classifications = new Classifications(this.connection);
    this.reports = new Reports(this.connection);
  }

  /** Uploads a VCF or a table from disk. */
  upload(path: string, fields: UploadFields = {}, options?: UploadOptions): Promise<AcceptedJob> {
    return this.postForm('/jobs/upload', fields, { file: path }, options);
  }

  /** Submits reads for calling. */
  uploadReads(submission: ReadsSubmission, options?: UploadOptions): Promise<AcceptedJob> {
    return this.postForm('/jobs/upload/calling', ...readsForm(submission), options);
  }

  private async postForm(
    path: string,
    fields: FormFields,
    files: FormFiles,
    options: UploadOptions = {},
  ): Promise<AcceptedJob> {
    const request = await multipartRequest(fields, files, options.onProgress);
    return (await (await this.connection.fetch(path, request, options)).json()) as AcceptedJob;
  }
}
