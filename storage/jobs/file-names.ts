const LONGEST_STEM = 120;
const INDEX_SUFFIXES = ['', '.tbi', '.csi', '.bai'];

/** Hands out names for a job's files that differ from each other and are safe in a URL and on any disk. */
export class FileNames {
  private readonly taken: Set<string>;

  constructor(taken: string[] = []) {
    this.taken = new Set(taken.map((name) => name.toLowerCase()));
  }

  /** The name's index, such as `.tbi`, is free as well. */
  take(stem: string, extension = ''): string {
    const safe = stem.replace(/[^\p{L}\p{N}._+-]+/gu, '_').replace(/^[.-]+/, '');
    const short = [...safe].slice(-LONGEST_STEM).join('') || 'file';
    for (let copy = 1; ; copy++) {
      const name = (copy === 1 ? '' : `${copy}_`) + short + extension;
      const forms = INDEX_SUFFIXES.map((suffix) => name.toLowerCase() + suffix);
      if (forms.some((form) => this.taken.has(form))) continue;
      for (const form of forms) this.taken.add(form);
      return name;
    }
  }
}
