/** To three decimals, but never rounded to none or all unless it is. */
export function share(part: number, whole: number): number {
  if (part === 0 || part === whole) return part / whole;
  return Math.min(Math.max(Math.round((1000 * part) / whole), 1), 999) / 1000;
}

export function percentage(fraction: number): string {
  return `${Number((100 * fraction).toPrecision(3))}%`;
}
