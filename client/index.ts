export type {
  ClassificationView as Classification,
  ClassifyBody as ClassificationRequest,
} from '../api/classification/schemas.js';
export { type ReviewSignal, reviewSignal } from '../workflows/classification/signals.js';
export type { CasePage, CaseView as Case } from '../api/cases/schemas.js';
export type { Variant, VariantFilter } from './variants.js';
export type { AcceptedJob, JobPage, JobView as Job } from '../api/jobs/schemas.js';
export type { Report, ReportFinding } from '../api/workbench/report-schema.js';
export type { SvReviews, SvVerdictView as SvVerdict } from '../api/reviews/structural-schemas.js';
export type { JobState, JobStatus } from '../common/job-state.js';
export { cancelSignal, pauseSignal, resumeSignal, statusQuery } from '../workflows/jobs/signals.js';
export type { ReadsSample, ReadsSubmission } from './reads.js';
export { type UploadFields, type UploadOptions, VarloomClient } from './client.js';
export {
  type CallOptions,
  type ConnectionOptions,
  type ProblemDocument,
  VarloomError,
} from './connection.js';
export { verifyWebhook } from './webhooks.js';
