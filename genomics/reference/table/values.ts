import { POWERS_OF_TEN } from '../../formats/vcf/bytes.js';

// Number columns hold whole numbers, with 0 for "not stated". NaN stands for that on the way in.

export const SIGNIFICANT_DIGITS = 6;
const EXPONENTS = 16;

export function encodeCount(count: number): number {
  return count >= 0 && count < 2 ** 31 ? Math.round(count) + 1 : 0;
}

export function decodeCount(code: number): number | null {
  return code === 0 ? null : code - 1;
}

/** A score or frequency from 0 to 1 as decimal digits and an exponent, so that it prints as it was read. */
export function encodeFraction(fraction: number): number {
  if (!(fraction >= 0 && fraction <= 1)) return 0;
  let exponent = decimalPlaces(fraction, SIGNIFICANT_DIGITS);
  let digits = Math.round(fraction * POWERS_OF_TEN[exponent]);
  for (; exponent > 0 && digits % 10 === 0; exponent--) digits /= 10;
  return digits * EXPONENTS + exponent + 1;
}

export function decodeFraction(code: number): number | null {
  return code === 0 ? null : Math.floor((code - 1) / EXPONENTS) / POWERS_OF_TEN[(code - 1) % EXPONENTS];
}

export function roundFraction(fraction: number, significantDigits: number): number {
  const scale = POWERS_OF_TEN[decimalPlaces(fraction, significantDigits)];
  return Math.round(fraction * scale) / scale;
}

function decimalPlaces(fraction: number, significantDigits: number): number {
  const smallest = POWERS_OF_TEN[significantDigits - 1];
  let places = significantDigits - 1;
  while (places < EXPONENTS - 1 && fraction * POWERS_OF_TEN[places] < smallest) places++;
  return places;
}
