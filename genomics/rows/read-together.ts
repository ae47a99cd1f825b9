/**
 * One function that gives what each getter gives. V8 learns of a call by its place in the source, so a loop over
 * different getters is several times slower than calls that are written out. No text from outside enters the code.
 */
export function readTogether<Found>(
  getters: readonly ((found: Found) => unknown)[],
): (found: Found) => unknown[] {
  const names = getters.map((_, index) => `get${index}`);
  return new Function(...names, `return (found) => [${names.map((name) => `${name}(found)`)}]`)(...getters);
}
