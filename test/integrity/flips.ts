import { readFileSync, rmSync, writeFileSync } from 'node:fs';

/** Flips one bit, in a new file so that hard links keep theirs. It gives the function that undoes it. */
export function flipBit(path, random) {
  const whole = readFileSync(path);
  const damaged = Buffer.from(whole);
  damaged[Math.floor(random.next() * whole.length)] ^= 1 << Math.floor(random.next() * 8);
  rmSync(path);
  writeFileSync(path, damaged);
  return () => writeFileSync(path, whole);
}
