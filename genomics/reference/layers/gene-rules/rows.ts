import { MODE_OF_ABBREVIATION } from '../../../../common/inheritance.js';
import { Problem } from '../../../../common/problem.js';
import type { CriticalRegion, PanelRules, PanelStrength, ScoreBands } from './types.js';

const STRENGTHS = new Map<string, PanelStrength>([
  ['supporting', 'supporting'],
  ['moderate', 'moderate'],
  ['strong', 'strong'],
  ['verystrong', 'very_strong'],
]);
const BP1_TARGETS = new Map((['missense', 'truncating', 'broad'] as const).map((name) => [name, name]));
const APPLICABILITY = new Map([
  ['applicable', true],
  ['notapplicable', false],
]);

/** The specifications for CDH1, RUNX1, ATM and PALB2 give PM5 to truncations. The published table has no column for that. */
const PM5_TRUNCATING = /\bGN(007|008|020|077)$/;

/** One row of a rules table. A cell that cannot be read stops the install, since it would change classes. */
export class RuleRow {
  constructor(
    private readonly cells: Record<string, string | undefined>,
    private readonly sourceName: string,
  ) {}

  rules(): PanelRules {
    const target = this.choice('bp1_target', BP1_TARGETS);
    return {
      panel: this.text('source_vcep').replace(/\s+/g, ' ') || null,
      url: this.text('cspec_url') || null,
      inheritance: this.list('inheritance').map((mode) =>
        this.lookUp('inheritance', mode, MODE_OF_ABBREVIATION),
      ),
      ba1: this.number('ba1_threshold'),
      bs1: this.number('bs1_threshold'),
      bs1Strength: this.choice('bs1_strength', STRENGTHS),
      pm2: this.number('pm2_threshold'),
      pm2Strength: this.choice('pm2_strength', STRENGTHS),
      bs2Count: this.number('bs2_count', Infinity),
      applies: {
        PVS1: this.choice('pvs1', APPLICABILITY),
        PP2: this.choice('pp2', APPLICABILITY),
        BP1: this.choice('bp1', APPLICABILITY),
        BP3: this.choice('bp3', APPLICABILITY),
        BS2: this.choice('bs2', APPLICABILITY),
      },
      revelPathogenic: this.bands('revel_pp3'),
      revelBenign: this.bands('revel_bp4'),
      bp4Splice: this.number('bp4_splice_cutoff'),
      bp7Splice: this.number('bp7_splice_cutoff'),
      diseaseIds: this.list('disease_ids'),
      bp7InMotifs: this.text('bp7_intronic') === 'noncanonical',
      pm5Truncating:
        this.choice('pm5_truncating', APPLICABILITY) ?? PM5_TRUNCATING.test(this.text('cspec_url')),
      pm5Limit: this.choice('pm5_max', STRENGTHS),
      bp1: target && {
        target,
        excluded: this.ranges('bp1_exclude'),
        strength: this.choice('bp1_strength', STRENGTHS),
      },
    };
  }

  /** Null where the row says that PM1 is not used. */
  criticalRegion(): CriticalRegion | null {
    const strength = this.text('strength');
    if (strength === 'not_applicable') return null;
    const newCysteineOnly = strength === 'cys_creating';
    return {
      strength: newCysteineOnly ? 'moderate' : this.lookUp('strength', strength, STRENGTHS),
      newCysteineOnly,
      ranges: [...this.ranges('regions'), ...this.ranges('residues')],
    };
  }

  private text(column: string): string {
    return this.cells[column]?.trim() ?? '';
  }

  private list(column: string): string[] {
    return this.text(column)
      .split(/\s*[,;]\s*/)
      .filter(Boolean);
  }

  private ranges(column: string): [number, number][] {
    return this.list(column).map((text) => {
      const [, first, last = first] =
        /^(\d+)(?:-(\d+))?$/.exec(text) ?? this.refuse(column, 'residues, such as 12 or 10-17');
      return [Number(first), Number(last)];
    });
  }

  private number(column: string, max = 1): number | null {
    if (this.text(column) === '') return null;
    const value = Number(this.text(column));
    return value >= 0 && value <= max
      ? value
      : this.refuse(column, max === 1 ? 'a number from 0 to 1' : 'a count');
  }

  private bands(prefix: string): ScoreBands {
    return (['strong', 'moderate', 'supporting'] as const).flatMap((strength): ScoreBands => {
      const limit = this.number(`${prefix}_${strength}`);
      return limit === null ? [] : [[limit, strength]];
    });
  }

  private choice<Value>(column: string, choices: Map<string, Value>): Value | null {
    return this.text(column) === '' ? null : this.lookUp(column, this.text(column), choices);
  }

  private lookUp<Value>(column: string, text: string, choices: Map<string, Value>): Value {
    const word = text.toLowerCase().replace(/[_ ]/g, '');
    return choices.get(word) ?? this.refuse(column, `one of ${[...choices.keys()].join(', ')}`);
  }

  private refuse(column: string, expected: string): never {
    throw new Problem(
      'invalid_reference_source',
      `${this.sourceName}: ${column} of ${this.text('gene_symbol')} is "${this.text(column)}". It must be ${expected}.`,
    );
  }
}
