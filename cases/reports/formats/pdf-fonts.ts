import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { create, type Font } from 'fontkit';
import type { ContentText, TFontDictionary } from 'pdfmake/interfaces.js';

const { resolve } = createRequire(import.meta.url);
const TEXT = resolve('dejavu-fonts-ttf/ttf/DejaVuSansCondensed.ttf');
const BOLD = resolve('dejavu-fonts-ttf/ttf/DejaVuSansCondensed-Bold.ttf');
/** Plain, but it has every script, so that no name is lost. */
const FALLBACK = resolve('@fontsource/unifont/files/unifont-latin-400-normal.woff');

export const FONTS: TFontDictionary = {
  text: { normal: TEXT, bold: BOLD },
  fallback: { normal: FALLBACK, bold: FALLBACK },
};

const opened = new Map<string, Font>();

function has(path: string, codePoint: number): boolean {
  if (!opened.has(path)) opened.set(path, create(readFileSync(path)) as Font);
  return opened.get(path)!.hasGlyphForCodePoint(codePoint);
}

/** The text in runs of one font. A character that no font has is spelled by its code point. */
export function runsOf(text: string): ContentText[] {
  const runs: { text: string; font: string }[] = [];
  for (const character of text
    .normalize()
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n]/gu, ' ')) {
    const code = character.codePointAt(0)!;
    const isUsual = character === '\n' || (has(TEXT, code) && has(BOLD, code));
    const font = !isUsual && has(FALLBACK, code) ? 'fallback' : 'text';
    const shown = isUsual || font === 'fallback' ? character : `[U+${code.toString(16).toUpperCase()}]`;
    if (runs.at(-1)?.font === font) runs.at(-1)!.text += shown;
    else runs.push({ text: shown, font });
  }
  return runs;
}
