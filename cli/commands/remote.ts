import type { Command } from 'commander';
import { registerCases } from '../remote/cases.js';
import { registerDownload } from '../remote/download.js';
import { registerJobs } from '../remote/jobs.js';
import { registerReports } from '../remote/reports.js';
import { registerSubmit } from '../remote/submit.js';

export function register(program: Command): void {
  registerSubmit(program);
  registerJobs(program);
  registerCases(program);
  registerDownload(program);
  registerReports(program);
}
