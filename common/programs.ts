import { readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';
import { toolsDirectory } from './paths.js';

/** A program on PATH, or else one that Varloom installed for itself. */
export function findProgram(name: string, env: NodeJS.ProcessEnv = process.env): string | null {
  const installed = subdirectories(toolsDirectory(env)).map((prefix) => join(prefix, 'bin'));
  return which.sync(name, { nothrow: true, path: [env.PATH ?? '', ...installed].join(delimiter) });
}

export function subdirectories(directory: string): string[] {
  try {
    return readdirSync(directory).map((entry) => join(directory, entry));
  } catch {
    return [];
  }
}
