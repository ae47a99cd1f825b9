// A process of its own. It is told "+id" and "-id" of process groups, and kills those left when its input
// ends, which happens even if the process that started it was killed without warning.
import { createInterface } from 'node:readline';
import { killGroup } from './groups.js';

const groups = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  const group = Number(line.slice(1));
  if (line.startsWith('+')) groups.add(group);
  else groups.delete(group);
}
groups.forEach(killGroup);
