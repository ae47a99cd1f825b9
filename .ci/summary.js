// Prints CI's closing line. Everything is installed in CI, so a skipped test counts as a failed one.
import { readFileSync } from 'node:fs';

const [reportFile, testsExit, failedChecks] = process.argv.slice(2);
const report = JSON.parse(readFileSync(reportFile, 'utf8') || '{}');
const { numPassedTests = 0, numTotalTests = 0 } = report;
const failed = Math.max(numTotalTests - numPassedTests, testsExit === '0' ? 0 : 1) + Number(failedChecks);
console.log(`${numPassedTests} passed, ${failed} failed`);
process.exitCode = failed === 0 && numPassedTests > 0 ? 0 : 1;
