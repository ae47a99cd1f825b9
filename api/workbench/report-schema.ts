export type { Finding as ReportFinding } from '../../cases/reports/report.js';
export type { Report } from '../reports/schemas.js';
