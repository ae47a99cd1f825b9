import type { Command } from 'commander';
import { registerDownload } from '../remote/download.js';
import { registerJobs } from '../remote/jobs.js';
import { registerReports } from '../remote/reports.js';
import { registerSubmit } from '../remote/submit.js';

export function register(program: Command): void {
  registerSubmit(program);
  registerJobs(program);
  registerDownload(program);
  registerReports(program);
}
